writtenAt: 2026-12-29T23:15:55.514Z
committed:
  docs/guide.md: |
    # Guide

    The server reads every file first.

    ## Setup

    The port is the only option.
  docs/index.md: |
    # Welcome

    Open Acme Translator, then see [the setup](guide.md#setup).
  terms.tsv: |
    term	translation
    Acme Translator	
    server	serveur
project:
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
      "epoch": "2fd36a5e",
      "changes": 2,
      "recent": [
        [
          "f-07fdd026b11c",
          {
            "mark": "[_]",
            "artifactHash": "450fdae096db5b368cad494d6b27455cd60c0730e20e288decb521ec9e14cc72",
            "fingerprint": "",
            "attempts": 0,
            "parked": false,
            "edited": false
          }
        ],
        [
          "f-07fdd026b11c",
          {
            "mark": "[x]",
            "artifactHash": "450fdae096db5b368cad494d6b27455cd60c0730e20e288decb521ec9e14cc72",
            "fingerprint": "",
            "attempts": 0,
            "parked": false,
            "edited": false
          }
        ]
      ],
      "signature": "2409939:743:1798586155510096843:1798586155510096843,2409940:191:1798586155408283912:1798586155408283912,2409941:459:1798586155510096843:1798586155510096843,2409942:40:1798586155510096843:1798586155510096843"
    }
  docs/learn/estimator_policy.jsonl: |
    {"estimate_id":"EST-c11acc70","task_ref":"docs/learn","skill":"learn-cron-builder","choice":"route","input_signals":{"route_policy":"auto","files":2,"source_bytes":155},"estimated_parameters":{"route_class":"cheap_translation"},"hard_caps":{"source_manifest_required":true,"one_to_one_coverage":true,"worker_can_write_x":false,"max_claim_bytes":262144},"rationale":["ordinary prose; the validators catch damage to its structure","a widely written language, which a small model handles"],"fallback":"high_reasoning","route_ref":"ROUTE-c11acc70","recorded_at":"2026-12-29T23:15:55Z"}
    {"estimate_id":"EST-4993e789","task_ref":"docs/learn","skill":"learn-cron-builder","choice":"translate","input_signals":{"target":"fr","files":2,"source_bytes":155},"estimated_parameters":{"mappings":["one_to_one"],"files":2,"folders":0,"tokens":46000,"usd":0.019,"minutes":1,"workers":2,"routes":{"cheap_translation":2}},"hard_caps":{"source_manifest_required":true,"one_to_one_coverage":true,"worker_can_write_x":false,"max_claim_bytes":262144},"rationale":["targets follow the frozen contract; tokens and minutes are arithmetic on sizes"],"fallback":"a source that keeps failing is parked for a person","route_ref":"ROUTE-4993e789","recorded_at":"2026-12-29T23:15:55Z"}
  docs/learn/excluded_sources.tsv: |
    source_path	reason
    docs/learn/	pipeline_output
  docs/learn/file_learn_index.tsv: |
    source_id	source_path	target_artifact	mark	source_hash	artifact_hash	attempts	parked	edited	acceptance	fingerprint	route	source_kind	source_bytes	subset_id	group_id	chunk_set_id	mapping_mode
    f-07fdd026b11c	docs/guide.md	fr/guide.md	[x]	aa42a793e0a6127b564bd5ac24c53b8e3d844e2a1af1ced0af580ed44e526256	450fdae096db5b368cad494d6b27455cd60c0730e20e288decb521ec9e14cc72	0	0	0	a-6d2e3fe44a65	00000000000000	cheap_translation	docs	84	docs-c2889c	g-07fdd026b11c		one_to_one
    f-b4d68dc855d0	docs/index.md	fr/index.md	[ ]	8dcfa196338615c3c7408450fd75dbfa62365dce3b6a22fd0a7cc4fbf3b5150c	0000000000000000000000000000000000000000000000000000000000000000	0	0	0	00000000000000	00000000000000	cheap_translation	docs	71	docs-c2889c	g-07fdd026b11c		one_to_one
  docs/learn/folder_learn_index.tsv: |
    source_id	source_path	target_artifact	mark	source_hash	artifact_hash	attempts	parked	edited	acceptance	fingerprint	route	source_kind	source_bytes	subset_id	group_id	chunk_set_id	mapping_mode
  docs/learn/learn_checklist.md: |
    - [x] docs/guide.md
    - [ ] docs/index.md
  docs/learn/learn_run.json: |
    {
      "version": 1,
      "mode": "translate",
      "routePolicy": "auto",
      "targetLanguage": "fr",
      "options": {
        "code": "exact",
        "links": "exact",
        "outputRoot": "fr",
        "sourceRoot": "docs",
        "glossary": "terms.tsv"
      },
      "subsets": [
        {
          "id": "docs-c2889c",
          "scope": [
            "docs/**"
          ]
        }
      ],
      "chunkBytes": 262144
    }
  docs/learn/route_decision.md: |
    # Route decisions

    route_policy=auto

    ## 2026-12-29T23:15:55Z: cheap_translation for 2 docs files

    - learn_mode: translate
    - source_kind: docs
    - target_kind: translation
    - selected_route: cheap_translation
    - model_class: haiku
    - budget_reason: a widely written language, which a small model handles
    - risk_reason: ordinary prose; the validators catch damage to its structure
    - validator_reason: the syntax trees are compared: structure, anchors, links, code, glossary, missing and untranslated text
    - fallback_route: high_reasoning
    - sources: docs/guide.md, docs/index.md
  docs/learn/route_decisions.jsonl: |
    {"route_id":"ROUTE-c11acc70","parent_ref":"EST-c11acc70","route_class":"cheap_translation","model_class":"haiku","runner":"learn worker","validator_strength":"the syntax trees are compared: structure, anchors, links, code, glossary, missing and untranslated text","why_not_cheaper":"ordinary prose; the validators catch damage to its structure","why_not_more_expensive":"a widely written language, which a small model handles","fallback_route":"high_reasoning","recorded_at":"2026-12-29T23:15:55Z"}
    {"route_id":"ROUTE-4993e789","parent_ref":"EST-4993e789","route_class":"local","model_class":"none","runner":"stoa","validator_strength":"the syntax trees are compared: structure, anchors, links, code, glossary, missing and untranslated text","why_not_cheaper":"no worker is paid for it","why_not_more_expensive":"the coverage check tests the outcome","fallback_route":"a source that keeps failing is parked for a person","recorded_at":"2026-12-29T23:15:55Z"}
  docs/learn/source_manifest.tsv: |
    source_id	source_path	source_kind	source_bytes	source_hash	subset_id	group_id	chunk_set_id	target_artifact	folder_artifact	mapping_mode	status
    f-07fdd026b11c	docs/guide.md	docs	84	aa42a793e0a6127b564bd5ac24c53b8e3d844e2a1af1ced0af580ed44e526256	docs-c2889c	g-07fdd026b11c		fr/guide.md		one_to_one	[x]
    f-b4d68dc855d0	docs/index.md	docs	71	8dcfa196338615c3c7408450fd75dbfa62365dce3b6a22fd0a7cc4fbf3b5150c	docs-c2889c	g-07fdd026b11c		fr/index.md		one_to_one	[ ]
  docs/learn/todos_20261229.md: |
    # Open on 2026-12-29

    ## For the workers (1)

    - [ ] docs/index.md
  docs/learn/translation/changes/docs/guide.md.tsv: |
    source_path	section	kind	change	reason
    docs/guide.md	Setup	meaning	Says installation	It is the usual word
  docs/learn/translation/linked_ids.tsv: |
    source_path	id	linked_from
    docs/guide.md	setup	docs/index.md
  docs/learn/translation/sections/docs/guide.md.tsv: |
    source	translation
    e3b0c44298fc1c14	e3b0c44298fc1c14
    584dfb2c93f45d5d	e5bda12f00ee945f
    87a020148d6e0322	82265eac64b3b67b
  fr/guide.md: |
    # Guide

    Le serveur lit d’abord chaque fichier.

    ## Installation <a id="setup"></a>

    Le port est la seule option.
home: {}
crontab: ""
