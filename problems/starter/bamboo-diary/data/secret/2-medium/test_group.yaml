max_score: 30
score_aggregation: pass-fail
