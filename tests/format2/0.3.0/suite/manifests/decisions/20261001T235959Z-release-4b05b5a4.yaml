id: 20261001T235959Z-release-4b05b5a4
action: release
at: '2026-10-01T23:59:59Z'
written: '2027-01-04T14:48:47.747275Z'
by: Team
reason: Autumn
verdict: inconclusive
baseline: main/v1
series: main
run: v2
finding: +10.0 points [-51.8, +60.5] in score (higher is better) on 3 cases.
reviewed: 0
