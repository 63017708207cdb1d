"""Game search as users meet it: `best`, solving, audits and trees."""
