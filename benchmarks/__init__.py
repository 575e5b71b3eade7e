"""Speed, as ratios measured in one run. `make bench` runs all; see docs/performance.md."""
