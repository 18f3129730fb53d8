max_score: 40
score_aggregation: pass-fail
require_pass: [secret/1-short-queue, secret/2-few-heights]
