"""What members keep on a server: rosters, maps, scenarios, house rules, rolls and reading settings."""
