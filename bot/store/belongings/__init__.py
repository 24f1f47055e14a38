"""What members keep on a server: rosters, maps, scenarios, house rules and saved rolls."""
