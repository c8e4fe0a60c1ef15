writtenAt: 2026-12-29T23:15:53.772Z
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
  src/rate.ts: |
    export const rateLimit = 14;
    export function rateTotal(items: number[]): number {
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
  src/tax.ts: |
    export const taxLimit = 14;
    export function taxTotal(items: number[]): number {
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
  src/zone.ts: |
    export const zoneLimit = 14;
    export function zoneTotal(items: number[]): number {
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
  .git/stoa/learn/main/runtime.json: |
    {
      "version": 1,
      "claims": [
        {
          "itemId": "f-f58af9a79c28",
          "entryId": "f-f58af9a79c28",
          "worker": "slow",
          "sourceHash": "8a73de01c4d8f8a6c42e044278b3f1cbc8175228bd902cb5b4001db50d3e9c9b",
          "writes": [
            "Docs/learn/files/src/tax.ts_learn.md"
          ],
          "expiresAt": 1798587953749,
          "session": "first",
          "refusals": 0,
          "reasons": []
        }
      ],
      "drafts": {
        "f-f58af9a79c28": "~",
        "f-3cbcff3722ae": "ff6c11cec0b38e473157cfc53b7c67f761ed30d571f67dc526b21a31dd926a60"
      },
      "typed": [],
      "epoch": "1ac849ee",
      "changes": 5,
      "recent": [
        [
          "f-3e111233cdeb",
          {
            "mark": "[_]",
            "artifactHash": "b824aa195f7cf1a99c83bb9dafcdcdf2d31a1ffa88a203250e9769976b56ceaa",
            "fingerprint": "n-ade8e50e2786",
            "attempts": 0,
            "parked": false,
            "edited": false
          }
        ],
        [
          "f-3e111233cdeb",
          {
            "mark": "[x]",
            "artifactHash": "b824aa195f7cf1a99c83bb9dafcdcdf2d31a1ffa88a203250e9769976b56ceaa",
            "fingerprint": "n-ade8e50e2786",
            "attempts": 0,
            "parked": false,
            "edited": false
          }
        ],
        [
          "f-ddbcb1550b34",
          {
            "mark": "[_]",
            "artifactHash": "d5f0bc84e39da2276d120816cf9ca133c06a08b8da17f6a4bcfd31360340b2aa",
            "fingerprint": "n-1bb44c184289",
            "attempts": 0,
            "parked": false,
            "edited": false
          }
        ],
        [
          "f-3cbcff3722ae",
          {
            "mark": "[_]",
            "artifactHash": "ff6c11cec0b38e473157cfc53b7c67f761ed30d571f67dc526b21a31dd926a60",
            "fingerprint": "n-f6242b07ae8e",
            "attempts": 0,
            "parked": false,
            "edited": false
          }
        ],
        [
          "f-3cbcff3722ae",
          {
            "mark": "[ ]",
            "artifactHash": "",
            "fingerprint": "",
            "attempts": 1,
            "parked": false,
            "edited": false
          }
        ]
      ],
      "signature": "2409735:1367:1798586153762081646:1798586153762081646,2409736:707:1798586153448462254:1798586153448462254,2409737:1035:1798586153762081646:1798586153762081646,2409738:92:1798586153762081646:1798586153762081646"
    }
  .git/stoa/workflows/e8bcaaf6/learn.json: |
    {
      "run": "main",
      "rounds": 1,
      "standing": "6,0,0,0",
      "idleRounds": 0
    }
  .git/stoa/workflows/e8bcaaf6/tree-at-start.json: |
    {
      "head": "f251963be77ea1d767113c85c45d6aad7a52a059",
      "files": {
        "Docs/learn/estimator_policy.jsonl": "1055:1798586153465.828",
        "Docs/learn/excluded_sources.tsv": "19:1798586153443.0947",
        "Docs/learn/file_learn_index.tsv": "1367:1798586153447.3691",
        "Docs/learn/folder_learn_index.tsv": "707:1798586153448.4622",
        "Docs/learn/learn_checklist.md": "92:1798586153449.9297",
        "Docs/learn/learn_run.json": "213:1798586153440.331",
        "Docs/learn/looper_log.jsonl": "581:1798586153458.8489",
        "Docs/learn/route_decision.md": "921:1798586153444.879",
        "Docs/learn/route_decisions.jsonl": "868:1798586153466.2476",
        "Docs/learn/source_manifest.tsv": "1035:1798586153449.5703",
        "Docs/learn/subsets/totals-604133/source_manifest.tsv": "1035:1798586153440.331",
        "Docs/learn/subsets/totals-604133/subset_candidates.tsv": "404:1798586153449.9297",
        "Docs/learn/subsets/totals-604133/subset_decision.md": "148:1798586153456.7046",
        "Docs/learn/todos_20261229.md": "138:1798586153467.591"
      }
    }
  .git/stoa/workflows/e8bcaaf6/workflow.json: |
    {
      "id": "e8bcaaf6",
      "skill": "learn-cron-builder",
      "story": "understand totals",
      "startedAt": "2026-12-29T23:15:53Z",
      "autonomous": false,
      "target": "%PROJECT%",
      "stateFile": ".failure-state.md",
      "foreign": false,
      "owner": "first",
      "process": "22427_555864_1798586153491",
      "transcripts": [],
      "paused": null,
      "outcome": null,
      "step": {
        "phase": "2",
        "phaseName": "Workers",
        "nextAction": "Call nextLearnRound, and start the agents that it names",
        "context": "Mode: understand\nChecklist: Docs/learn/learn_checklist.md\n0 accepted, 0 waiting for the master, 6 open.",
        "briefing": "The learn run in Docs/learn is unfinished. 0 accepted, 0 waiting for the master, 6 open. Call nextLearnRound with {\"together\":true} and start the agents that it names, until its directive is \"stop\". Write no artifact yourself."
      },
      "updatedAt": "2026-12-29T23:15:53.581Z",
      "branch": "main",
      "tree": "ff31e70ad676ce1c2289a7f6c1811a5df90f0f0622d7b4a7ab93772521aa34c9",
      "filesModified": [
        "Docs/learn/"
      ],
      "published": "dfba775d2cadf9e8db8b734d36b909d22dd61ae7f7e200bf9d732da47acbe829",
      "blocks": {
        "total": 0,
        "idle": 0,
        "tree": null
      }
    }
  Docs/learn/.pending/f-3cbcff3722ae.rejected.md: |
    - It misses the limit.
  Docs/learn/estimator_policy.jsonl: |
    {"estimate_id":"EST-a6fe5571","task_ref":"Docs/learn","skill":"learn-cron-builder","choice":"route","input_signals":{"route_policy":"auto","files":4,"source_bytes":1956},"estimated_parameters":{"route_class":"standard"},"hard_caps":{"source_manifest_required":true,"one_to_one_coverage":true,"worker_can_write_x":false,"max_claim_bytes":262144},"rationale":["at most 4 KiB","a stronger model would write the same note"],"fallback":"high_reasoning","route_ref":"ROUTE-a6fe5571","recorded_at":"2026-12-29T23:15:53Z"}
    {"estimate_id":"EST-598a9f32","task_ref":"Docs/learn","skill":"learn-cron-builder","choice":"subset","input_signals":{"query":"totals","candidates":5},"estimated_parameters":{"subset_id":"totals-604133","included":4,"context_only":1},"hard_caps":{"source_manifest_required":true,"one_to_one_coverage":true,"worker_can_write_x":false,"max_claim_bytes":262144},"rationale":["ranked by path, symbols, text and imports"],"fallback":"lock the same query again with other files","route_ref":"ROUTE-598a9f32","recorded_at":"2026-12-29T23:15:53Z"}
  Docs/learn/excluded_sources.tsv: |
    source_path	reason
  Docs/learn/file_learn_index.tsv: |
    source_id	source_path	target_artifact	mark	source_hash	artifact_hash	attempts	parked	edited	acceptance	fingerprint	route	source_kind	source_bytes	subset_id	group_id	chunk_set_id	mapping_mode
    f-3e111233cdeb	src/cart.ts	Docs/learn/files/src/cart.ts_learn.md	[x]	dafe4ac8bd459f99916845028ffe93fb379bedc3b74535d0bce0e4575352fd30	b824aa195f7cf1a99c83bb9dafcdcdf2d31a1ffa88a203250e9769976b56ceaa	0	0	0	a-3a8298c9476b	n-ade8e50e2786	standard	code	489	totals-604133	g-3e111233cdeb		one_to_one
    f-ddbcb1550b34	src/price.ts	Docs/learn/files/src/price.ts_learn.md	[_]	b7f77bcaa0ea82df9473c87b58cc778501f116c3910fb489f9c049b179a60bf6	d5f0bc84e39da2276d120816cf9ca133c06a08b8da17f6a4bcfd31360340b2aa	0	0	0	00000000000000	n-1bb44c184289	standard	code	491	totals-604133	g-3e111233cdeb		one_to_one
    f-3cbcff3722ae	src/rate.ts	Docs/learn/files/src/rate.ts_learn.md	[ ]	b0a47226535f3355a62250b28f170eb58f48779483e8b2c3fa817a24dcd17c7f	0000000000000000000000000000000000000000000000000000000000000000	1	0	0	00000000000000	00000000000000	standard	code	489	totals-604133	g-3e111233cdeb		one_to_one
    f-f58af9a79c28	src/tax.ts	Docs/learn/files/src/tax.ts_learn.md	[ ]	8a73de01c4d8f8a6c42e044278b3f1cbc8175228bd902cb5b4001db50d3e9c9b	0000000000000000000000000000000000000000000000000000000000000000	0	0	0	00000000000000	00000000000000	standard	code	487	totals-604133	g-3e111233cdeb		one_to_one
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
  Docs/learn/files/src/rate.ts_learn.md: |
    ---
    source_path: src/rate.ts
    source_hash: b0a47226535f3355a62250b28f170eb58f48779483e8b2c3fa817a24dcd17c7f
    ---
    # "src/rate.ts"

    ## Purpose

    It adds up the numbers of one order for the part f-3cbcff3722ae of the shop.

    ## Exports and entry points

    It exports `rateLimit`, `rateTotal`.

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
    d-e88f707fcae6	src/	Docs/learn/src/current_folder_learn.md	[ ]	8ec711819ba0e8d03cc3364b8911872ccbc53b366d2b9f73e4155988592113ae	0000000000000000000000000000000000000000000000000000000000000000	0	0	0	00000000000000	00000000000000	standard	folder	0				one_to_one
    d-c14cecec9731	./	Docs/learn/current_folder_learn.md	[ ]	d8d8d90f98ddbc4718f9f8014f2f855397e5ddbdbb7b5cae71e075fe4ba3dd50	0000000000000000000000000000000000000000000000000000000000000000	0	0	0	00000000000000	00000000000000	standard	folder	0				one_to_one
  Docs/learn/learn_checklist.md: |
    - [x] src/cart.ts
    - [_] src/price.ts
    - [ ] src/rate.ts
    - [ ] src/tax.ts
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
          "id": "totals-604133",
          "scope": [],
          "query": "totals"
        }
      ],
      "chunkBytes": 262144
    }
  Docs/learn/looper_log.jsonl: |
    {"log_id":"LLOG-745f79c348fc","grain":"skill","target_object":{"kind":"task","ref":"Docs/learn","desired_movement":"a complete run"},"instrument_object":{"kind":"skill","ref":"proposeSubset","intended_role":"rank the files that the words mean","observed_effect":"neutral","change_authority":"evidence_only"},"target_feedback":"The boundary of \"totals\" is ambiguous at src/zone.ts.","instrument_feedback":"The decision went against the ranking on 1 file.","outcome":{"summary":"The decision is frozen as totals-604133.","master_state":"[_]"},"recorded_at":"2026-12-29T23:15:53Z"}
  Docs/learn/route_decision.md: |
    # Route decisions

    route_policy=auto

    ## 2026-12-29T23:15:53Z: standard for 4 code files

    - learn_mode: understand
    - source_kind: code
    - target_kind: note
    - selected_route: standard
    - model_class: sonnet
    - budget_reason: a stronger model would write the same note
    - risk_reason: at most 4 KiB
    - validator_reason: exports, citations and sections are checked against the parsed source, then the master reads it
    - fallback_route: high_reasoning
    - sources: src/cart.ts, src/price.ts, src/rate.ts, src/tax.ts

    ## 2026-12-29T23:15:53Z: standard for 2 folders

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
  Docs/learn/route_decisions.jsonl: |
    {"route_id":"ROUTE-a6fe5571","parent_ref":"EST-a6fe5571","route_class":"standard","model_class":"sonnet","runner":"learn worker","validator_strength":"exports, citations and sections are checked against the parsed source, then the master reads it","why_not_cheaper":"at most 4 KiB","why_not_more_expensive":"a stronger model would write the same note","fallback_route":"high_reasoning","recorded_at":"2026-12-29T23:15:53Z"}
    {"route_id":"ROUTE-598a9f32","parent_ref":"EST-598a9f32","route_class":"local","model_class":"none","runner":"stoa","validator_strength":"exports, citations and sections are checked against the parsed source, then the master reads it","why_not_cheaper":"no worker is paid for it","why_not_more_expensive":"the coverage check tests the outcome","fallback_route":"lock the same query again with other files","recorded_at":"2026-12-29T23:15:53Z"}
  Docs/learn/source_manifest.tsv: |
    source_id	source_path	source_kind	source_bytes	source_hash	subset_id	group_id	chunk_set_id	target_artifact	folder_artifact	mapping_mode	status
    f-3e111233cdeb	src/cart.ts	code	489	dafe4ac8bd459f99916845028ffe93fb379bedc3b74535d0bce0e4575352fd30	totals-604133	g-3e111233cdeb		Docs/learn/files/src/cart.ts_learn.md	Docs/learn/src/current_folder_learn.md	one_to_one	[x]
    f-ddbcb1550b34	src/price.ts	code	491	b7f77bcaa0ea82df9473c87b58cc778501f116c3910fb489f9c049b179a60bf6	totals-604133	g-3e111233cdeb		Docs/learn/files/src/price.ts_learn.md	Docs/learn/src/current_folder_learn.md	one_to_one	[_]
    f-3cbcff3722ae	src/rate.ts	code	489	b0a47226535f3355a62250b28f170eb58f48779483e8b2c3fa817a24dcd17c7f	totals-604133	g-3e111233cdeb		Docs/learn/files/src/rate.ts_learn.md	Docs/learn/src/current_folder_learn.md	one_to_one	[ ]
    f-f58af9a79c28	src/tax.ts	code	487	8a73de01c4d8f8a6c42e044278b3f1cbc8175228bd902cb5b4001db50d3e9c9b	totals-604133	g-3e111233cdeb		Docs/learn/files/src/tax.ts_learn.md	Docs/learn/src/current_folder_learn.md	one_to_one	[ ]
  Docs/learn/subsets/totals-604133/source_manifest.tsv: |
    source_id	source_path	source_kind	source_bytes	source_hash	subset_id	group_id	chunk_set_id	target_artifact	folder_artifact	mapping_mode	status
    f-3e111233cdeb	src/cart.ts	code	489	dafe4ac8bd459f99916845028ffe93fb379bedc3b74535d0bce0e4575352fd30	totals-604133	g-3e111233cdeb		Docs/learn/files/src/cart.ts_learn.md	Docs/learn/src/current_folder_learn.md	one_to_one	[x]
    f-ddbcb1550b34	src/price.ts	code	491	b7f77bcaa0ea82df9473c87b58cc778501f116c3910fb489f9c049b179a60bf6	totals-604133	g-3e111233cdeb		Docs/learn/files/src/price.ts_learn.md	Docs/learn/src/current_folder_learn.md	one_to_one	[_]
    f-3cbcff3722ae	src/rate.ts	code	489	b0a47226535f3355a62250b28f170eb58f48779483e8b2c3fa817a24dcd17c7f	totals-604133	g-3e111233cdeb		Docs/learn/files/src/rate.ts_learn.md	Docs/learn/src/current_folder_learn.md	one_to_one	[ ]
    f-f58af9a79c28	src/tax.ts	code	487	8a73de01c4d8f8a6c42e044278b3f1cbc8175228bd902cb5b4001db50d3e9c9b	totals-604133	g-3e111233cdeb		Docs/learn/files/src/tax.ts_learn.md	Docs/learn/src/current_folder_learn.md	one_to_one	[ ]
  Docs/learn/subsets/totals-604133/subset_candidates.tsv: |
    source_path	matched_signal	confidence	include_decision	reason	context_only
    src/cart.ts	symbol: cartTotal; text: totals ×17	1	include		false
    src/price.ts	symbol: priceTotal; text: totals ×17	1	include		false
    src/rate.ts	symbol: rateTotal; text: totals ×17	1	include		false
    src/tax.ts	symbol: taxTotal; text: totals ×17	1	include		false
    src/zone.ts	symbol: zoneTotal; text: totals ×17	1	exclude		true
  Docs/learn/subsets/totals-604133/subset_decision.md: |
    # Subset: totals

    ## Included (4 files)

    - src/cart.ts: 
    - src/price.ts: 
    - src/rate.ts: 
    - src/tax.ts: 

    ## Context only (1 file)

    - src/zone.ts: 
  Docs/learn/todos_20261229.md: |
    # Open on 2026-12-29

    ## For the master (1)

    - [_] src/price.ts

    ## For the workers (4)

    - [ ] src/tax.ts
    - [ ] src/
    - [ ] ./
    - [ ] src/rate.ts
  docs/sessions/.failure-state.md: |
    ---
    status: active
    skill: learn-cron-builder
    phase: "2"
    phase_name: Workers
    started_at: "2026-12-29T23:15:53Z"
    story: "understand totals"
    branch: main
    next_action: "Call nextLearnRound, and start the agents that it names"
    autonomous: false
    files_modified:
      - Docs/learn/
    stoa_id: e8bcaaf6
    ---

    ## Context
    Mode: understand
    Checklist: Docs/learn/learn_checklist.md
    0 accepted, 0 waiting for the master, 6 open.
home: {}
crontab: ""
