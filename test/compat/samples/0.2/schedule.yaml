writtenAt: 2026-12-29T23:15:59.207Z
committed:
  src/cart.ts: |
    export const cartLimit = 14;
    export function cartTotal(items: number[]): number {
      let total = 0;
      total += items[0] ?? 0;
      total += items[1] ?? 1;
      total += items[2] ?? 2;
      total += items[3] ?? 3;
      total += items[4] ?? 4;
      total += items[5] ?? 5;
      total += items[6] ?? 6;
      total += items[7] ?? 7;
      total += items[8] ?? 8;
      total += items[9] ?? 9;
      total += items[10] ?? 10;
      total += items[11] ?? 11;
      total += items[12] ?? 12;
      total += items[13] ?? 13;
      return total;
    }
project:
  .git/stoa/format.json: |
    {
      "version": 1
    }
  .git/stoa/learn/.last: main
  .git/stoa/learn/main/agents: null
  .git/stoa/learn/main/logs/tick_20261229.log: |
    2026-12-29T23:15:56Z worker-be256f3b (sonnet) finished 1 of 1 item.
    2026-12-29T23:15:56Z submitted: 1 item waits for the master.
    2026-12-29T23:15:58Z worker-1974591b (sonnet) finished 1 of 1 item.
    2026-12-29T23:15:58Z submitted: Shard 1/1 has submitted 1 of its 1 open file. Commit and merge them, then run `stoa learn tick`.
  .git/stoa/learn/main/runtime.json: |
    {
      "version": 1,
      "claims": [],
      "drafts": {
        "f-ddbcb1550b34": "~"
      },
      "typed": [],
      "epoch": "3a7a6662",
      "changes": 0,
      "recent": [],
      "signature": "2416791:775:1798586157298848996:1798586157298848996,2416761:707:1798586157302848996:1798586157302848996,2416762:585:1798586157308087166:1798586157308087166,2416763:57:1798586157308530175:1798586157308530175"
    }
  .git/stoa/learn/main/ticks.json: |
    {
      "version": 1,
      "spent": {
        "usd": 0,
        "tokens": 0,
        "minutes": 0.014410347166666667
      },
      "failedTicks": 0
    }
  .git/stoa/learn/main/workspaces: null
  Docs/learn/.pending/f-ddbcb1550b34.submitted.json: |
    {
      "sourceHash": "b7f77bcaa0ea82df9473c87b58cc778501f116c3910fb489f9c049b179a60bf6",
      "artifactHash": "d5f0bc84e39da2276d120816cf9ca133c06a08b8da17f6a4bcfd31360340b2aa"
    }
  Docs/learn/estimator_policy.jsonl: |
    {"estimate_id":"EST-0d459d7a","task_ref":"Docs/learn","skill":"learn-cron-builder","choice":"route","input_signals":{"route_policy":"auto","files":1,"source_bytes":489},"estimated_parameters":{"route_class":"standard"},"hard_caps":{"source_manifest_required":true,"one_to_one_coverage":true,"worker_can_write_x":false,"max_claim_bytes":262144},"rationale":["at most 4 KiB","a stronger model would write the same note"],"fallback":"high_reasoning","route_ref":"ROUTE-0d459d7a","recorded_at":"2026-12-29T23:15:56Z"}
    {"estimate_id":"EST-14af5e3b","task_ref":"Docs/learn","skill":"learn-cron-builder","choice":"route","input_signals":{"route_policy":"auto","files":1,"source_bytes":491},"estimated_parameters":{"route_class":"standard"},"hard_caps":{"source_manifest_required":true,"one_to_one_coverage":true,"worker_can_write_x":false,"max_claim_bytes":262144},"rationale":["at most 4 KiB","a stronger model would write the same note"],"fallback":"high_reasoning","route_ref":"ROUTE-14af5e3b","recorded_at":"2026-12-29T23:15:57Z"}
  Docs/learn/excluded_sources.tsv: |
    source_path	reason
  Docs/learn/file_learn_index.tsv: |
    source_id	source_path	target_artifact	mark	source_hash	artifact_hash	attempts	parked	edited	acceptance	fingerprint	route	source_kind	source_bytes	subset_id	group_id	chunk_set_id	mapping_mode
    f-3e111233cdeb	src/cart.ts	Docs/learn/files/src/cart.ts_learn.md	[_]	dafe4ac8bd459f99916845028ffe93fb379bedc3b74535d0bce0e4575352fd30	b824aa195f7cf1a99c83bb9dafcdcdf2d31a1ffa88a203250e9769976b56ceaa	0	0	0	00000000000000	n-ade8e50e2786	standard	code	489	src-3dacf4	g-3e111233cdeb		one_to_one
    f-ddbcb1550b34	src/price.ts	Docs/learn/files/src/price.ts_learn.md	[ ]	b7f77bcaa0ea82df9473c87b58cc778501f116c3910fb489f9c049b179a60bf6	0000000000000000000000000000000000000000000000000000000000000000	0	0	0	00000000000000	00000000000000	standard	code	491	src-3dacf4	g-3e111233cdeb		one_to_one
  Docs/learn/files/src/cart.ts_learn.md: |
    ---
    source_path: src/cart.ts
    source_hash: dafe4ac8bd459f99916845028ffe93fb379bedc3b74535d0bce0e4575352fd30
    ---
    # "src/cart.ts"

    ## Purpose

    It adds up the numbers of one order for the part f-3e111233cdeb of the shop.

    ## Exports and entry points

    It exports `cartLimit`, `cartTotal`.

    ## Control flow

    One pass adds each position in turn, with a default where the list is short.

    ## State and data

    The running total is local to each call.

    ## Dependencies

    None.

    ## Side effects

    None.

    ## Tests

    No test covers it.

    ## Risks

    Positions past the limit are dropped in silence.

    ## Unknowns

    None.

    ## Remaking or changing it

    Keep the limit equal to the number of positions that are added.
  Docs/learn/files/src/price.ts_learn.md: |
    ---
    source_path: src/price.ts
    source_hash: b7f77bcaa0ea82df9473c87b58cc778501f116c3910fb489f9c049b179a60bf6
    ---
    # "src/price.ts"

    ## Purpose

    It adds up the numbers of one order for the part f-ddbcb1550b34 of the shop.

    ## Exports and entry points

    It exports `priceLimit`, `priceTotal`.

    ## Control flow

    One pass adds each position in turn, with a default where the list is short.

    ## State and data

    The running total is local to each call.

    ## Dependencies

    None.

    ## Side effects

    None.

    ## Tests

    No test covers it.

    ## Risks

    Positions past the limit are dropped in silence.

    ## Unknowns

    None.

    ## Remaking or changing it

    Keep the limit equal to the number of positions that are added.
  Docs/learn/folder_learn_index.tsv: |
    source_id	source_path	target_artifact	mark	source_hash	artifact_hash	attempts	parked	edited	acceptance	fingerprint	route	source_kind	source_bytes	subset_id	group_id	chunk_set_id	mapping_mode
    d-e88f707fcae6	src/	Docs/learn/src/current_folder_learn.md	[ ]	c4cf71a6306ac4262d900dabcdbb850b2029fac7fcb1c8dff50aeb8fe03b9dd5	0000000000000000000000000000000000000000000000000000000000000000	0	0	0	00000000000000	00000000000000	standard	folder	0				one_to_one
    d-c14cecec9731	./	Docs/learn/current_folder_learn.md	[ ]	28d38dfb0c7745e51634ec1cd4512ee18f3ea783b794126659e37b2f751de49c	0000000000000000000000000000000000000000000000000000000000000000	0	0	0	00000000000000	00000000000000	standard	folder	0				one_to_one
  Docs/learn/learn_checklist.md: |
    - [_] src/cart.ts
    - [ ] src/price.ts
    - [ ] src/
    - [ ] ./
  Docs/learn/learn_run.json: |
    {
      "version": 1,
      "mode": "understand",
      "routePolicy": "auto",
      "options": {},
      "subsets": [
        {
          "id": "src-3dacf4",
          "scope": [
            "src/**"
          ]
        }
      ],
      "chunkBytes": 262144
    }
  Docs/learn/route_decision.md: |
    # Route decisions

    route_policy=auto

    ## 2026-12-29T23:15:56Z: standard for 1 code file

    - learn_mode: understand
    - source_kind: code
    - target_kind: note
    - selected_route: standard
    - model_class: sonnet
    - budget_reason: a stronger model would write the same note
    - risk_reason: at most 4 KiB
    - validator_reason: exports, citations and sections are checked against the parsed source, then the master reads it
    - fallback_route: high_reasoning
    - sources: src/cart.ts

    ## 2026-12-29T23:15:56Z: standard for 2 folders

    - learn_mode: understand
    - source_kind: folder
    - target_kind: note
    - selected_route: standard
    - model_class: sonnet
    - budget_reason: it is built from finished notes
    - risk_reason: no source is read
    - validator_reason: exports, citations and sections are checked against the parsed source, then the master reads it
    - fallback_route: high_reasoning
    - sources: src/, ./

    ## 2026-12-29T23:15:57Z: standard for 1 code file

    - learn_mode: understand
    - source_kind: code
    - target_kind: note
    - selected_route: standard
    - model_class: sonnet
    - budget_reason: a stronger model would write the same note
    - risk_reason: at most 4 KiB
    - validator_reason: exports, citations and sections are checked against the parsed source, then the master reads it
    - fallback_route: high_reasoning
    - sources: src/price.ts
  Docs/learn/route_decisions.jsonl: |
    {"route_id":"ROUTE-0d459d7a","parent_ref":"EST-0d459d7a","route_class":"standard","model_class":"sonnet","runner":"learn worker","validator_strength":"exports, citations and sections are checked against the parsed source, then the master reads it","why_not_cheaper":"at most 4 KiB","why_not_more_expensive":"a stronger model would write the same note","fallback_route":"high_reasoning","recorded_at":"2026-12-29T23:15:56Z"}
    {"route_id":"ROUTE-14af5e3b","parent_ref":"EST-14af5e3b","route_class":"standard","model_class":"sonnet","runner":"learn worker","validator_strength":"exports, citations and sections are checked against the parsed source, then the master reads it","why_not_cheaper":"at most 4 KiB","why_not_more_expensive":"a stronger model would write the same note","fallback_route":"high_reasoning","recorded_at":"2026-12-29T23:15:57Z"}
  Docs/learn/source_manifest.tsv: |
    source_id	source_path	source_kind	source_bytes	source_hash	subset_id	group_id	chunk_set_id	target_artifact	folder_artifact	mapping_mode	status
    f-3e111233cdeb	src/cart.ts	code	489	dafe4ac8bd459f99916845028ffe93fb379bedc3b74535d0bce0e4575352fd30	src-3dacf4	g-3e111233cdeb		Docs/learn/files/src/cart.ts_learn.md	Docs/learn/src/current_folder_learn.md	one_to_one	[_]
    f-ddbcb1550b34	src/price.ts	code	491	b7f77bcaa0ea82df9473c87b58cc778501f116c3910fb489f9c049b179a60bf6	src-3dacf4	g-3e111233cdeb		Docs/learn/files/src/price.ts_learn.md	Docs/learn/src/current_folder_learn.md	one_to_one	[ ]
  Docs/learn/todos_20261229.md: |
    # Open on 2026-12-29

    ## For the master (1)

    - [_] src/cart.ts

    ## For the workers (3)

    - [ ] src/price.ts
    - [ ] src/
    - [ ] ./
  src/price.ts: |
    export const priceLimit = 14;
    export function priceTotal(items: number[]): number {
      let total = 0;
      total += items[0] ?? 0;
      total += items[1] ?? 1;
      total += items[2] ?? 2;
      total += items[3] ?? 3;
      total += items[4] ?? 4;
      total += items[5] ?? 5;
      total += items[6] ?? 6;
      total += items[7] ?? 7;
      total += items[8] ?? 8;
      total += items[9] ?? 9;
      total += items[10] ?? 10;
      total += items[11] ?? 11;
      total += items[12] ?? 12;
      total += items[13] ?? 13;
      return total;
    }
home:
  .local/state/stoa/schedules/stoa-learn-%RUN_HASH%/in-crontab: ""
  .local/state/stoa/schedules/stoa-learn-%RUN_HASH%/tick.sh: |
    #!/bin/sh
    # One tick of a stoa learn run. "stoa learn schedule" wrote this file, and "stoa learn schedule --remove" deletes it.
    export DANGER_FREE_GB=0
    export HOME=%HOME%
    export LANG=C.UTF-8
    export MIN_FREE_GB=0
    export PATH=%PATH%
    export STOA_CLAUDE=%HOME%/no-client
    cd %PROJECT% || exit 1

    if [ "${1-}" = --log ]; then
      shift
      logs=%PROJECT%/.git/stoa/learn/main/logs
      mkdir -p "$logs" && exec >>"$logs/cron.log" 2>&1
    fi

    node=%NODE%
    [ -x "$node" ] || node=node
    stoa=%STOA%

    exec "$node" "$stoa/mcp-server/launch.cjs" learn tick --run=main --workers=1 --total-budget=600min '--runner=node '\''%STAND_IN%'\'' {role} {prompt_file}' "$@"
crontab: |
  0 * * * * /bin/sh %HOME%/.local/state/stoa/schedules/stoa-learn-%RUN_HASH%/tick.sh --log # stoa-learn-%RUN_HASH%
