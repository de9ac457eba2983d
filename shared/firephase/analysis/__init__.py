"""Forecasts and judgements. They ask the rules, and none of them is a rule."""
