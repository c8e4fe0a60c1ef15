writtenAt: 2026-12-29T23:15:55.662Z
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
  .b3ehive/looper/leases.json: '[{"lease_id":"LEASE-1","loop_id":"LOOP-1","attempt_id":"ATTEMPT-1","ttl_minutes":60,"max_usd":5,"max_tokens":1000000,"max_wall_clock_minutes":1000000000,"max_diff_kib":256,"workspace":".","status":"leased","expires_at":"2200-01-01T00:00:00Z"}]'
  .b3ehive/looper/resource_envelopes.json: '[{"envelope_id":"ENV-1","loop_id":"LOOP-1","status":"active","budget":{"usd":30,"tokens":3000000,"human_review_minutes":0,"attempts":1},"spent":{"usd":1,"tokens":1000,"human_review_minutes":0,"attempts":1}}]'
project:
  .b3ehive/looper/estimator_policy.jsonl: |
    {"estimate_id":"EST-30d14aba","task_ref":"Docs/learn","skill":"learn-cron-builder","choice":"route","input_signals":{"route_policy":"auto","files":2,"source_bytes":980},"estimated_parameters":{"route_class":"standard"},"hard_caps":{"source_manifest_required":true,"one_to_one_coverage":true,"worker_can_write_x":false,"max_claim_bytes":262144},"rationale":["at most 4 KiB","a stronger model would write the same note"],"fallback":"high_reasoning","route_ref":"ROUTE-30d14aba","recorded_at":"2026-12-29T23:15:55Z"}
    {"estimate_id":"EST-b098e5b0","task_ref":"Docs/learn","skill":"learn-cron-builder","choice":"batch","input_signals":{"worker":"w","source_ids":["f-3e111233cdeb"],"source_bytes":489,"retries":0},"estimated_parameters":{"batch_size":1},"hard_caps":{"source_manifest_required":true,"one_to_one_coverage":true,"worker_can_write_x":false,"max_claim_bytes":262144},"rationale":["ready items in import order, up to the size of one claim"],"fallback":"what is not submitted comes back when the claim ends","route_ref":"ROUTE-b098e5b0","recorded_at":"2026-12-29T23:15:55Z"}
  .b3ehive/looper/evidence_ledger.jsonl: |
    {"evidence_id":"EVID-7abb1be4","source_ref":"src/cart.ts","attempt_ref":"ATTEMPT-1","lease_ref":"LEASE-1","nested_run_ref":"LEARN-62022ef45046","route_ref":"ROUTE-b098e5b0","estimator_ref":"EST-b098e5b0","changed_files":["Docs/learn/files/src/cart.ts_learn.md"],"commands_run":[],"validation_result":"passed","looper_log_refs":[],"reward_candidates":["actionable_handoff"],"master_state":"[_]","recorded_at":"2026-12-29T23:15:55Z"}
  .b3ehive/looper/looper_log.jsonl: |
    {"log_id":"LLOG-2340f5cbea1e","grain":"micro","target_object":{"kind":"source","ref":"src/cart.ts","desired_movement":"An accepted note."},"instrument_object":{"kind":"route","ref":"standard","intended_role":"Write it.","observed_effect":"wasted","change_authority":"evidence_only"},"target_feedback":"The note misses the limit.","instrument_feedback":"The model is too weak.","outcome":{"summary":"Rejected.","master_state":"[_]"},"recorded_at":"2026-12-29T23:15:55Z"}
  .b3ehive/looper/nested_run_ledger.jsonl: |
    {"nested_run_id":"LEARN-62022ef45046","parent_lease_id":"LEASE-1","parent_loop_id":"LOOP-1","parent_attempt_id":"ATTEMPT-1","lease_expires_at":"2200-01-01T00:00:00Z","skill":"learn-cron-builder","purpose":"understand in Docs/learn","event":"started","started_at":"2026-12-29T23:15:55Z","finished_at":null,"recorded_at":"2026-12-29T23:15:55.629Z","spent":{"usd":0,"tokens":0,"wall_clock_minutes":0,"human_review_minutes":0,"disk_gb":0,"diff_kib":0},"master_status":"pending","envelope_id":"ENV-1","depth":1}
    {"nested_run_id":"LEARN-62022ef45046","parent_lease_id":"LEASE-1","parent_loop_id":"LOOP-1","parent_attempt_id":"ATTEMPT-1","lease_expires_at":"2200-01-01T00:00:00Z","skill":"learn-cron-builder","purpose":"understand in Docs/learn","event":"submitted","started_at":"2026-12-29T23:15:55Z","finished_at":null,"recorded_at":"2026-12-29T23:15:55.653Z","spent":{"usd":0,"tokens":0,"wall_clock_minutes":0.0004,"human_review_minutes":0,"disk_gb":6.91e-7,"diff_kib":0.6748046875},"master_status":"pending","outputs":["Docs/learn/files/src/cart.ts_learn.md"],"output_bytes":{"Docs/learn/files/src/cart.ts_learn.md":691},"evidence_refs":["EVID-7abb1be4"],"looper_log_refs":[],"reward_candidates":["actionable_handoff"]}
  .b3ehive/looper/policy_changes.jsonl: |
    {"change_id":"POL-49ba4551","log_refs":["LLOG-2340f5cbea1e"],"setting":"models.standard","value":"opus","evidence":["src/cart.ts:2-4"],"roi":{"benefit":3,"cost":2,"unit":"dollars a run","ratio":1.5},"pareto_gate":{"improves":["acceptance"],"must_not_worsen":["coverage"],"measured_by":["attempts"]},"rollback":"Attempts do not fall.","previous":null,"status":"proposed","master_state":"[_]","recorded_at":"2026-12-29T23:15:55Z"}
  .b3ehive/looper/route_decisions.jsonl: |
    {"route_id":"ROUTE-30d14aba","parent_ref":"EST-30d14aba","route_class":"standard","model_class":"sonnet","runner":"learn worker","validator_strength":"exports, citations and sections are checked against the parsed source, then the master reads it","why_not_cheaper":"at most 4 KiB","why_not_more_expensive":"a stronger model would write the same note","fallback_route":"high_reasoning","recorded_at":"2026-12-29T23:15:55Z"}
    {"route_id":"ROUTE-b098e5b0","parent_ref":"EST-b098e5b0","route_class":"standard","model_class":"sonnet","runner":"learn worker","validator_strength":"exports, citations and sections are checked against the parsed source, then the master reads it","why_not_cheaper":"it is the route of the lock","why_not_more_expensive":"repeated failure escalates it","fallback_route":"high_reasoning","recorded_at":"2026-12-29T23:15:55Z"}
  .git/stoa/format.json: |
    {
      "version": 1
    }
  .git/stoa/learn/.last: main
  .git/stoa/learn/main/runtime.json: |
    {
      "version": 1,
      "claims": [],
      "drafts": {},
      "typed": [],
      "epoch": "875ec936",
      "changes": 1,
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
        ]
      ],
      "signature": "2416670:775:1798586155649446958:1798586155649446958,2416671:707:1798586155624754768:1798586155624754768,2416672:585:1798586155649446958:1798586155649446958,2416673:57:1798586155649446958:1798586155649446958"
    }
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
      "chunkBytes": 262144,
      "parentLease": "LEASE-1"
    }
  Docs/learn/route_decision.md: |
    # Route decisions

    route_policy=auto

    ## 2026-12-29T23:15:55Z: standard for 2 code files

    - learn_mode: understand
    - source_kind: code
    - target_kind: note
    - selected_route: standard
    - model_class: sonnet
    - budget_reason: a stronger model would write the same note
    - risk_reason: at most 4 KiB
    - validator_reason: exports, citations and sections are checked against the parsed source, then the master reads it
    - fallback_route: high_reasoning
    - sources: src/cart.ts, src/price.ts

    ## 2026-12-29T23:15:55Z: standard for 2 folders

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
home: {}
crontab: ""
