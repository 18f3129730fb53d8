max_score: 50
score_aggregation: pass-fail
