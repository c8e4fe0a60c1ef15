writtenAt: 2026-12-29T23:32:18.447Z
committed:
  README.md: |
    # Shop

    Prices a basket: `shop total 2x3`.

    Every item is charged once for each unit.
    Baskets can be exported with --export-csv.
    The helper legacyTotal is kept for old scripts.
  package.json: '{"name":"shop","type":"module","bin":"src/cli.js","scripts":{"test":"node --test"}}'
  src/cli.js: |
    import { execSync } from 'node:child_process';
    import { parse, total } from './basket.js';

    const [command, ...items] = process.argv.slice(2);
    if (command === '--help') console.log('Usage: shop total COUNTxPRICE...');
    else if (command === 'print') execSync('lpr ' + items[0]);
    else console.log(total(items.map(parse)));
  src/basket.js: |
    const MASK = 0xFF;

    export function parse(text) {
      const [count, price] = text.split('x').map(Number);
      return { count: count & MASK, price };
    }

    export function total(items) {
      let sum = 0;
      for (const item of items) sum += item.price;
      return sum;
    }

    export function legacyTotal(items) {
      return items.length;
    }
  src/old.js: |
    export const rate = 0.2;
  test/basket.test.js: |
    import assert from 'node:assert';
    import test from 'node:test';
    import { legacyTotal, total } from '../src/basket.js';

    test('one item', () => assert.equal(total([{ count: 1, price: 3 }]), 3));
    test('legacy', () => assert.equal(legacyTotal([]), 0));
project:
  .git/stoa/audit-reports/e3b0c44298fc/shop-2026-12-29.1798587136124.json: |
    {
      "schema_version": "1.2",
      "metadata": {
        "project_name": "shop",
        "audit_date": "2026-12-29",
        "skill_lens": "cli_tool",
        "project_type": "cli_tool",
        "total_files": 6,
        "total_loc": 30,
        "total_commits": 1,
        "project_path": "%PROJECT%",
        "languages": [
          "JavaScript"
        ],
        "has_dependencies": false,
        "orchestration_system": "none",
        "executive_summary": "It works.",
        "process_evidence_available": false,
        "mode": "mini",
        "auditor": "stoa 0.2.0",
        "commit": "5df1e4ebb57bea98338a5a7df0c7d07534017d0b",
        "started_at": "2026-12-29T23:32:14.615Z"
      },
      "contributors": {
        "inferred_count": 1,
        "inference_evidence": [
          "1 author name: Test."
        ],
        "inference_confidence": "high",
        "parallel_work_detected": false,
        "agent_assignments": [
          {
            "agent_label": "Test",
            "task_ids": [],
            "commits": [
              "5df1e4ebb5"
            ],
            "phase": "build",
            "files_touched": [
              "README.md",
              "package.json",
              "src/basket.js",
              "src/cli.js",
              "src/old.js",
              "test/basket.test.js"
            ],
            "agent_ids": [],
            "commit_count": 1,
            "file_count": 6
          }
        ]
      },
      "scores": {
        "architecture_design": {
          "score": 4,
          "grade": "B",
          "weight": 0.13636363636363635,
          "justification": "Sound.",
          "findings": [],
          "cited_findings": []
        },
        "code_quality": {
          "score": 4,
          "grade": "B",
          "weight": 0.13636363636363635,
          "justification": "Sound.",
          "findings": [],
          "cited_findings": []
        },
        "correctness_reliability": {
          "score": 3.5,
          "grade": "B-",
          "weight": 0.22727272727272727,
          "justification": "Sound.",
          "findings": [
            {
              "id": "F1",
              "file": "src/basket.js",
              "line": 10,
              "description": "The count is ignored, so two of an item cost the same as one.",
              "severity": "warning"
            }
          ],
          "capped": {
            "from": 4,
            "reason": "the major finding F1 is open"
          },
          "cited_findings": []
        },
        "completeness": {
          "score": 4,
          "grade": "B",
          "weight": 0.18181818181818182,
          "justification": "Sound.",
          "findings": [],
          "cited_findings": []
        },
        "testing": {
          "score": 4,
          "grade": "B",
          "weight": 0.09090909090909091,
          "justification": "Sound.",
          "findings": [],
          "cited_findings": []
        },
        "documentation_spec_fidelity": {
          "score": 4,
          "grade": "B",
          "weight": 0.13636363636363635,
          "justification": "Sound.",
          "findings": [],
          "cited_findings": []
        },
        "security": {
          "score": 2,
          "grade": "D",
          "weight": 0,
          "justification": "Sound.",
          "findings": [
            {
              "id": "F2",
              "file": "src/cli.js",
              "line": 6,
              "description": "A file name goes to the shell unquoted, so \"a; rm b\" runs a second command.",
              "severity": "error"
            }
          ],
          "capped": {
            "from": 4,
            "reason": "the critical finding F2 is open"
          },
          "cited_findings": []
        },
        "performance_efficiency": {
          "score": 4,
          "grade": "B",
          "weight": 0.045454545454545456,
          "justification": "Sound.",
          "findings": [],
          "cited_findings": []
        },
        "maintainability_extensibility": {
          "score": 4,
          "grade": "B",
          "weight": 0.045454545454545456,
          "justification": "Sound.",
          "findings": [],
          "cited_findings": []
        },
        "weighted_total": {
          "score": 3.89,
          "grade": "B"
        }
      },
      "issues": {
        "critical": [
          {
            "id": "F2",
            "description": "A file name goes to the shell unquoted, so \"a; rm b\" runs a second command.",
            "file": "src/cli.js",
            "line": 6,
            "category": "security",
            "severity": "critical"
          }
        ],
        "ghost_code": [],
        "cross_agent": []
      },
      "runtime_smoke_test": {
        "ran": false,
        "not_run_reason": "The user did not permit the run.",
        "app_starts": false,
        "tests_hide_real_failures": false,
        "features_verified": []
      },
      "recommendations": [
        {
          "priority": 1,
          "scope": "both",
          "description": "Keep it so."
        }
      ],
      "test_suite": {
        "ran": false,
        "not_run_reason": "The user did not permit the run.",
        "runs": [],
        "test_cases": 2,
        "test_files": 1,
        "test_files_not_analysed": 0,
        "tests_without_assertion": [],
        "assessment": "Not run.",
        "missing": []
      },
      "code_read": {
        "files": []
      },
      "spec_review": {
        "documents": [
          "README.md"
        ],
        "assessment": "As promised."
      },
      "strengths": [],
      "findings": [
        {
          "file": "src/cli.js",
          "line": 6,
          "quote": "execSync('lpr ' + items[0])",
          "id": "F2",
          "kind": "security",
          "severity": "critical",
          "dimension": "security",
          "description": "A file name goes to the shell unquoted, so \"a; rm b\" runs a second command.",
          "status": "quote_checked",
          "checks": [
            "Upheld by the auditor, with no second reader: It holds."
          ],
          "excerpt": {
            "first_line": 4,
            "text": "const [command, ...items] = process.argv.slice(2);\nif (command === '--help') console.log('Usage: shop total COUNTxPRICE...');\nelse if (command === 'print') execSync('lpr ' + items[0]);\nelse console.log(total(items.map(parse)));"
          }
        },
        {
          "file": "src/basket.js",
          "line": 10,
          "quote": "sum += item.price",
          "id": "F1",
          "kind": "bug",
          "severity": "major",
          "dimension": "correctness_reliability",
          "description": "The count is ignored, so two of an item cost the same as one.",
          "status": "quote_checked",
          "excerpt": {
            "first_line": 8,
            "text": "export function total(items) {\n  let sum = 0;\n  for (const item of items) sum += item.price;\n  return sum;\n}"
          }
        }
      ],
      "verification": {
        "files_read": 0,
        "files_total": 4,
        "files_read_source": "reader",
        "findings_reproduced": 0,
        "findings_confirmed": 0,
        "findings_quote_checked": 2,
        "findings_rejected": 0,
        "findings_refuted": 0,
        "findings_merged": 0,
        "refuted": [],
        "files_skipped": [],
        "phases_skipped": [
          {
            "phase": 2.5,
            "name": "Process Evidence",
            "reason": "a mini audit leaves it out"
          },
          {
            "phase": 5,
            "name": "Authorship Cohesiveness",
            "reason": "a mini audit leaves it out"
          },
          {
            "phase": 7,
            "name": "Agent Grades",
            "reason": "a mini audit leaves it out"
          },
          {
            "phase": 7.5,
            "name": "Agent Interrogation",
            "reason": "a mini audit leaves it out"
          },
          {
            "phase": 7.7,
            "name": "Coordination Analysis",
            "reason": "a mini audit leaves it out"
          },
          {
            "phase": 7.8,
            "name": "Contribution Distribution",
            "reason": "a mini audit leaves it out"
          }
        ],
        "notes": []
      },
      "memory": {
        "last_id": 2,
        "hashes": {
          "README.md": "ee798a27e35bc276",
          "package.json": "0117bfc83e697bdf",
          "src/basket.js": "270f6b8eab179df2",
          "src/cli.js": "fda14be6606fae9a",
          "src/old.js": "d92b45ff34b67641",
          "test/basket.test.js": "344a1e9aedfba5ad"
        },
        "history": []
      }
    }
  .git/stoa/format.json: |
    {
      "version": 1
    }
  .git/stoa/workflows/2205862c/audit.json: |
    {
      "format": 1,
      "id": "2205862c",
      "root": "%PROJECT%",
      "mode": "full",
      "projectType": "cli_tool",
      "startedAt": "2026-12-29T23:32:17.714Z",
      "phase": 6,
      "ended": [
        {
          "phase": 1,
          "name": "Reconnaissance",
          "status": "complete",
          "endedAt": "2026-12-29T23:32:17.867Z"
        },
        {
          "phase": 2,
          "name": "Code Read",
          "status": "complete",
          "endedAt": "2026-12-29T23:32:17.995Z"
        },
        {
          "phase": 2.5,
          "name": "Process Evidence",
          "status": "skipped",
          "endedAt": "2026-12-29T23:32:17.995Z",
          "reason": "no --session was given"
        },
        {
          "phase": 3,
          "name": "Spec vs Implementation",
          "status": "complete",
          "endedAt": "2026-12-29T23:32:18.060Z"
        },
        {
          "phase": 4,
          "name": "Testing",
          "status": "complete",
          "endedAt": "2026-12-29T23:32:18.166Z"
        },
        {
          "phase": 4.5,
          "name": "Smoke Test",
          "status": "complete",
          "endedAt": "2026-12-29T23:32:18.239Z"
        },
        {
          "phase": 5,
          "name": "Authorship Cohesiveness",
          "status": "complete",
          "endedAt": "2026-12-29T23:32:18.386Z"
        }
      ],
      "findings": [
        {
          "file": "src/basket.js",
          "line": 14,
          "quote": "export function legacyTotal(items)",
          "id": "F3",
          "kind": "ghost_code",
          "severity": "minor",
          "dimension": "code_quality",
          "description": "Only a test uses it.",
          "status": "confirmed",
          "checks": [
            "No reachable product code or manifest refers to legacyTotal."
          ],
          "symbol": "legacyTotal",
          "mentions": [
            {
              "file": "test/basket.test.js",
              "line": 3
            },
            {
              "file": "test/basket.test.js",
              "line": 6
            },
            {
              "file": "README.md",
              "line": 7
            }
          ],
          "excerpt": {
            "first_line": 12,
            "text": "}\n\nexport function legacyTotal(items) {\n  return items.length;\n}"
          }
        },
        {
          "file": "src/cli.js",
          "line": 6,
          "quote": "execSync('lpr ' + items[0])",
          "id": "F2",
          "kind": "security",
          "severity": "critical",
          "dimension": "security",
          "description": "A file name goes to the shell unquoted, so \"a; rm b\" runs a second command.",
          "status": "quote_checked",
          "excerpt": {
            "first_line": 4,
            "text": "const [command, ...items] = process.argv.slice(2);\nif (command === '--help') console.log('Usage: shop total COUNTxPRICE...');\nelse if (command === 'print') execSync('lpr ' + items[0]);\nelse console.log(total(items.map(parse)));"
          }
        }
      ],
      "sections": {
        "contributors": {
          "inferred_count": 1,
          "inference_evidence": [
            "1 author name: Test."
          ],
          "inference_confidence": "high",
          "parallel_work_detected": false,
          "agent_assignments": [
            {
              "agent_label": "Test",
              "task_ids": [],
              "commits": [
                "5df1e4ebb5"
              ],
              "phase": "build",
              "files_touched": [
                "README.md",
                "package.json",
                "src/basket.js",
                "src/cli.js",
                "src/old.js",
                "test/basket.test.js"
              ],
              "agent_ids": [],
              "commit_count": 1,
              "file_count": 6
            }
          ]
        },
        "authorship_cohesiveness": {
          "assessed": false,
          "assessment": "Authorship: one voice, not assessed. No two contributors each have 20 samples of a signal in one language.",
          "divergent_signal_count": 0,
          "verdict": "suspiciously_uniform",
          "signals": [],
          "warnings": []
        },
        "runtime_smoke_test": {
          "ran": false,
          "not_run_reason": "The user did not permit the run.",
          "app_starts": false,
          "tests_hide_real_failures": false,
          "features_verified": []
        },
        "test_suite": {
          "ran": false,
          "not_run_reason": "The user did not permit the run.",
          "runs": [],
          "test_cases": 2,
          "test_files": 1,
          "test_files_not_analysed": 0,
          "tests_without_assertion": [],
          "assessment": "Not run.",
          "missing": []
        },
        "code_read": {},
        "spec_review": {
          "documents": [
            "README.md"
          ],
          "assessment": "As promised."
        }
      },
      "notes": [],
      "kept": {
        "hashes": {
          "README.md": "ee798a27e35bc276",
          "package.json": "0117bfc83e697bdf",
          "src/basket.js": "270f6b8eab179df2",
          "src/cli.js": "fda14be6606fae9a",
          "src/old.js": "d92b45ff34b67641",
          "test/basket.test.js": "344a1e9aedfba5ad"
        },
        "ledger": {
          "issued": 3,
          "rejected": 0,
          "merged": 0,
          "refuted": [],
          "judged": [],
          "rejectedClaims": []
        },
        "earlier": {
          "history": [
            {
              "audit_date": "2026-12-29",
              "commit": "5df1e4ebb57bea98338a5a7df0c7d07534017d0b",
              "score": 3.89
            },
            {
              "audit_date": "2026-12-29",
              "commit": "5df1e4ebb57bea98338a5a7df0c7d07534017d0b",
              "score": 3.89
            }
          ],
          "ids": [
            "F1",
            "F3",
            "F2"
          ],
          "changed": [],
          "setAside": [
            {
              "finding": {
                "file": "src/basket.js",
                "line": 10,
                "quote": "sum += item.price",
                "id": "F1",
                "kind": "bug",
                "severity": "major",
                "dimension": "correctness_reliability",
                "description": "The count is ignored, so two of an item cost the same as one.",
                "status": "quote_checked",
                "excerpt": {
                  "first_line": 8,
                  "text": "export function total(items) {\n  let sum = 0;\n  for (const item of items) sum += item.price;\n  return sum;\n}"
                },
                "contributor": "Test",
                "carried": true
              },
              "why": "fresh"
            }
          ],
          "fixed": [],
          "scores": {},
          "assessments": {}
        },
        "reading": {
          "batches": [
            [
              {
                "file": "src/basket.js",
                "lines": 16
              },
              {
                "file": "src/cli.js",
                "lines": 7
              },
              {
                "file": "src/old.js",
                "lines": 1
              },
              {
                "file": "test/basket.test.js",
                "lines": 6
              }
            ]
          ],
          "read": {
            "src/basket.js": "A part.",
            "src/cli.js": "A part.",
            "src/old.js": "A part.",
            "test/basket.test.js": "A part."
          },
          "carried": {},
          "total": 4
        },
        "dismissals": [],
        "survey": {
          "project_name": "shop",
          "project_type": "cli_tool",
          "type_evidence": "package.json gives \"node src/cli.js\"",
          "total_files": 6,
          "total_loc": 30,
          "total_commits": 1,
          "languages": [
            "JavaScript"
          ],
          "lines_by_language": {
            "JavaScript": 30
          },
          "files_by_role": {
            "docs": 1,
            "infrastructure": 1,
            "source": 3,
            "test": 1
          },
          "spec_documents": [
            {
              "file": "README.md",
              "kind": "readme",
              "lines": 7
            }
          ],
          "start_commands": [
            {
              "command": "node src/cli.js",
              "cwd": ".",
              "source": "package.json"
            }
          ],
          "test_commands": [
            {
              "command": "npm run test",
              "cwd": ".",
              "source": "package.json"
            }
          ],
          "has_dependencies": false,
          "contributors": {
            "inferred_count": 1,
            "inference_evidence": [
              "1 author name: Test."
            ],
            "inference_confidence": "high",
            "parallel_work_detected": false,
            "agent_assignments": [
              {
                "agent_label": "Test",
                "agent_ids": [],
                "task_ids": [],
                "commits": [
                  "5df1e4ebb5"
                ],
                "commit_count": 1,
                "phase": "build",
                "files_touched": [
                  "README.md",
                  "package.json",
                  "src/basket.js",
                  "src/cli.js",
                  "src/old.js"
                ],
                "file_count": 6
              }
            ]
          },
          "estimate": {
            "source_files": 4,
            "batches": 1,
            "tokens_to_read": 1000,
            "tokens": 56000
          },
          "skipped_count": 0,
          "skipped": [],
          "notes": []
        },
        "typeGiven": false,
        "origin": {
          "commit": "5df1e4ebb57bea98338a5a7df0c7d07534017d0b",
          "isEdited": false
        },
        "scan": [
          "src/cli.js",
          "src/basket.js"
        ],
        "runtime.commands": {
          "start": [
            {
              "command": "node src/cli.js",
              "cwd": ".",
              "source": "package.json",
              "kind": "cli"
            }
          ],
          "test": [
            {
              "command": "npm run test",
              "cwd": ".",
              "source": "package.json"
            }
          ],
          "install": [],
          "problems": []
        },
        "runtime.inventory": {
          "files": 1,
          "cases": 2,
          "notAnalysed": 0,
          "withoutAssertion": []
        }
      }
    }
  .git/stoa/workflows/2205862c/epictetus_progress.jsonl: |
    {"phase":1,"name":"Reconnaissance","status":"complete","completed_at":"2026-12-29T23:32:17Z","duration_seconds":0,"elapsed_seconds":0}
    {"phase":2,"name":"Code Read","status":"complete","completed_at":"2026-12-29T23:32:17Z","duration_seconds":0,"elapsed_seconds":0}
    {"phase":2.5,"name":"Process Evidence","status":"skipped","completed_at":"2026-12-29T23:32:17Z","duration_seconds":0,"elapsed_seconds":0}
    {"phase":3,"name":"Spec vs Implementation","status":"complete","completed_at":"2026-12-29T23:32:18Z","duration_seconds":0,"elapsed_seconds":0}
    {"phase":4,"name":"Testing","status":"complete","completed_at":"2026-12-29T23:32:18Z","duration_seconds":0,"elapsed_seconds":0}
    {"phase":4.5,"name":"Smoke Test","status":"complete","completed_at":"2026-12-29T23:32:18Z","duration_seconds":0,"elapsed_seconds":1}
    {"phase":5,"name":"Authorship Cohesiveness","status":"complete","completed_at":"2026-12-29T23:32:18Z","duration_seconds":0,"elapsed_seconds":1}
  .git/stoa/workflows/2205862c/leads.json: |
    [
      {
        "kind": "orphaned_file",
        "file": "src/old.js",
        "line": 1,
        "detail": "no entry point leads to it"
      },
      {
        "kind": "unused_symbol",
        "file": "src/basket.js",
        "line": 14,
        "detail": "legacyTotal (only tests use it)"
      }
    ]
  .git/stoa/workflows/2205862c/tree-at-start.json: |
    {
      "head": "5df1e4ebb57bea98338a5a7df0c7d07534017d0b",
      "files": {
        "docs/audit-reports/audit-index.json": "638:1798587137590.8547",
        "docs/audit-reports/shop-2026-12-29.json": "9541:1798587137566.8762",
        "docs/audit-reports/shop-2026-12-29.md": "3589:1798587137578.8547"
      }
    }
  .git/stoa/workflows/2205862c/workflow.json: |
    {
      "id": "2205862c",
      "skill": "epictetus",
      "story": "Audit of shop",
      "startedAt": "2026-12-29T23:32:17Z",
      "autonomous": true,
      "target": "%PROJECT%",
      "stateFile": ".failure-state.md",
      "foreign": false,
      "owner": "first",
      "process": "625_653138_1798587137800",
      "transcripts": [],
      "paused": null,
      "outcome": null,
      "step": {
        "phase": "6",
        "phaseName": "Scoring",
        "nextAction": "Call auditStatus, do what it says, then completePhase {phase: 6}",
        "context": "The full audit of %PROJECT% is in phase 6 (Scoring), with the cli_tool lens.\nComplete: Reconnaissance, Code Read, Spec vs Implementation, Testing, Smoke Test, Authorship Cohesiveness.\nWhen this phase began there were 2 findings.",
        "briefing": "The full audit of %PROJECT% is in phase 6 (Scoring), and no report is written yet. Call auditStatus: it says what this phase still needs. End the phase with completePhase {phase: 6}, and go on until a tool gives you the final message.",
        "background": "Findings and files read are on disk; do not repeat them. The method is in the stoa:code-audit skill. Change no file of the project."
      },
      "updatedAt": "2026-12-29T23:32:18.427Z",
      "branch": "main",
      "tree": "f7445d2367c8c5141a62afabe053f8a5bb70aa5ad42a91d7fea6fa057057d9ba",
      "filesModified": [],
      "published": "932a53650419e46576a18ad74b299ceb501bcd41193802678b40cd9cb151d916",
      "blocks": {
        "total": 0,
        "idle": 0,
        "tree": null
      }
    }
  .git/stoa/workflows/63cd0cab/audit.json: |
    {
      "format": 1,
      "id": "63cd0cab",
      "root": "%PROJECT%",
      "mode": "full",
      "projectType": "cli_tool",
      "startedAt": "2026-12-29T23:32:16.243Z",
      "phase": null,
      "ended": [
        {
          "phase": 1,
          "name": "Reconnaissance",
          "status": "complete",
          "endedAt": "2026-12-29T23:32:16.428Z"
        },
        {
          "phase": 2,
          "name": "Code Read",
          "status": "complete",
          "endedAt": "2026-12-29T23:32:16.576Z"
        },
        {
          "phase": 2.5,
          "name": "Process Evidence",
          "status": "skipped",
          "endedAt": "2026-12-29T23:32:16.576Z",
          "reason": "no --session was given"
        },
        {
          "phase": 3,
          "name": "Spec vs Implementation",
          "status": "complete",
          "endedAt": "2026-12-29T23:32:16.646Z"
        },
        {
          "phase": 4,
          "name": "Testing",
          "status": "complete",
          "endedAt": "2026-12-29T23:32:16.730Z"
        },
        {
          "phase": 4.5,
          "name": "Smoke Test",
          "status": "complete",
          "endedAt": "2026-12-29T23:32:16.806Z"
        },
        {
          "phase": 5,
          "name": "Authorship Cohesiveness",
          "status": "complete",
          "endedAt": "2026-12-29T23:32:17.140Z"
        },
        {
          "phase": 6,
          "name": "Scoring",
          "status": "complete",
          "endedAt": "2026-12-29T23:32:17.241Z"
        },
        {
          "phase": 7,
          "name": "Agent Grades",
          "status": "complete",
          "endedAt": "2026-12-29T23:32:17.465Z"
        },
        {
          "phase": 7.5,
          "name": "Agent Interrogation",
          "status": "skipped",
          "endedAt": "2026-12-29T23:32:17.465Z",
          "reason": "no --session was given"
        },
        {
          "phase": 7.7,
          "name": "Coordination Analysis",
          "status": "skipped",
          "endedAt": "2026-12-29T23:32:17.466Z",
          "reason": "there is no --session and no Marcus project"
        },
        {
          "phase": 7.8,
          "name": "Contribution Distribution",
          "status": "skipped",
          "endedAt": "2026-12-29T23:32:17.466Z",
          "reason": "there is only one contributor"
        },
        {
          "phase": 8,
          "name": "Write Reports",
          "status": "complete",
          "endedAt": "2026-12-29T23:32:17.602Z"
        },
        {
          "phase": 8.5,
          "name": "Persist to marcus.db",
          "status": "skipped",
          "endedAt": "2026-12-29T23:32:17.611Z",
          "reason": "There is no project_info.json in %PROJECT% or its parent, so no project id."
        }
      ],
      "findings": [
        {
          "file": "src/basket.js",
          "line": 10,
          "quote": "sum += item.price",
          "id": "F1",
          "kind": "bug",
          "severity": "major",
          "dimension": "correctness_reliability",
          "description": "The count is ignored, so two of an item cost the same as one.",
          "status": "quote_checked",
          "excerpt": {
            "first_line": 8,
            "text": "export function total(items) {\n  let sum = 0;\n  for (const item of items) sum += item.price;\n  return sum;\n}"
          },
          "contributor": "Test"
        },
        {
          "file": "src/basket.js",
          "line": 14,
          "quote": "export function legacyTotal(items)",
          "id": "F3",
          "kind": "ghost_code",
          "severity": "minor",
          "dimension": "code_quality",
          "description": "Only a test uses it.",
          "status": "confirmed",
          "checks": [
            "No reachable product code or manifest refers to legacyTotal."
          ],
          "symbol": "legacyTotal",
          "mentions": [
            {
              "file": "test/basket.test.js",
              "line": 3
            },
            {
              "file": "test/basket.test.js",
              "line": 6
            },
            {
              "file": "README.md",
              "line": 7
            }
          ],
          "excerpt": {
            "first_line": 12,
            "text": "}\n\nexport function legacyTotal(items) {\n  return items.length;\n}"
          },
          "contributor": "Test"
        }
      ],
      "sections": {
        "contributors": {
          "inferred_count": 1,
          "inference_evidence": [
            "1 author name: Test."
          ],
          "inference_confidence": "high",
          "parallel_work_detected": false,
          "agent_assignments": [
            {
              "agent_label": "Test",
              "task_ids": [],
              "commits": [
                "5df1e4ebb5"
              ],
              "phase": "build",
              "files_touched": [
                "README.md",
                "package.json",
                "src/basket.js",
                "src/cli.js",
                "src/old.js",
                "test/basket.test.js"
              ],
              "agent_ids": [],
              "commit_count": 1,
              "file_count": 6
            }
          ]
        },
        "authorship_cohesiveness": {
          "assessed": false,
          "assessment": "Authorship: one voice, not assessed. No two contributors each have 20 samples of a signal in one language.",
          "divergent_signal_count": 0,
          "verdict": "suspiciously_uniform",
          "signals": [],
          "warnings": []
        },
        "agent_grades": [
          {
            "agent_label": "Test",
            "task_description": "Build it.",
            "score": 4,
            "grade": "B",
            "feedback": "Sound.",
            "spec_adherence": "full",
            "net_contribution": "high",
            "ghost_code_introduced": true,
            "interview_status": "n/a",
            "commit_count": 1,
            "file_count": 6,
            "finding_ids": [
              "F1",
              "F3"
            ]
          }
        ],
        "runtime_smoke_test": {
          "ran": false,
          "not_run_reason": "The user did not permit the run.",
          "app_starts": false,
          "tests_hide_real_failures": false,
          "features_verified": []
        },
        "test_suite": {
          "ran": false,
          "not_run_reason": "The user did not permit the run.",
          "runs": [],
          "test_cases": 2,
          "test_files": 1,
          "test_files_not_analysed": 0,
          "tests_without_assertion": [],
          "assessment": "Not run.",
          "missing": []
        },
        "code_read": {},
        "spec_review": {
          "documents": [
            "README.md"
          ],
          "assessment": "As promised."
        },
        "strengths": [],
        "recommendations": [
          {
            "description": "Keep it so.",
            "scope": "both",
            "priority": 1
          }
        ]
      },
      "notes": [],
      "kept": {
        "hashes": {
          "README.md": "ee798a27e35bc276",
          "package.json": "0117bfc83e697bdf",
          "src/basket.js": "270f6b8eab179df2",
          "src/cli.js": "fda14be6606fae9a",
          "src/old.js": "d92b45ff34b67641",
          "test/basket.test.js": "344a1e9aedfba5ad"
        },
        "ledger": {
          "issued": 3,
          "rejected": 0,
          "merged": 0,
          "refuted": [],
          "judged": [],
          "rejectedClaims": []
        },
        "earlier": {
          "history": [
            {
              "audit_date": "2026-12-29",
              "commit": "5df1e4ebb57bea98338a5a7df0c7d07534017d0b",
              "score": 3.89
            }
          ],
          "ids": [
            "F2",
            "F1"
          ],
          "changed": [],
          "setAside": [
            {
              "finding": {
                "file": "src/cli.js",
                "line": 6,
                "quote": "execSync('lpr ' + items[0])",
                "id": "F2",
                "kind": "security",
                "severity": "critical",
                "dimension": "security",
                "description": "A file name goes to the shell unquoted, so \"a; rm b\" runs a second command.",
                "status": "quote_checked",
                "checks": [
                  "Upheld by the auditor, with no second reader: It holds."
                ],
                "excerpt": {
                  "first_line": 4,
                  "text": "const [command, ...items] = process.argv.slice(2);\nif (command === '--help') console.log('Usage: shop total COUNTxPRICE...');\nelse if (command === 'print') execSync('lpr ' + items[0]);\nelse console.log(total(items.map(parse)));"
                },
                "carried": true
              },
              "why": "fresh"
            }
          ],
          "fixed": [],
          "scores": {},
          "assessments": {}
        },
        "reading": {
          "batches": [
            [
              {
                "file": "src/basket.js",
                "lines": 16
              },
              {
                "file": "src/cli.js",
                "lines": 7
              },
              {
                "file": "src/old.js",
                "lines": 1
              },
              {
                "file": "test/basket.test.js",
                "lines": 6
              }
            ]
          ],
          "read": {
            "src/basket.js": "A part.",
            "src/cli.js": "A part.",
            "src/old.js": "A part.",
            "test/basket.test.js": "A part."
          },
          "carried": {},
          "total": 4
        },
        "dismissals": [],
        "survey": {
          "project_name": "shop",
          "project_type": "cli_tool",
          "type_evidence": "package.json gives \"node src/cli.js\"",
          "total_files": 6,
          "total_loc": 30,
          "total_commits": 1,
          "languages": [
            "JavaScript"
          ],
          "lines_by_language": {
            "JavaScript": 30
          },
          "files_by_role": {
            "docs": 1,
            "infrastructure": 1,
            "source": 3,
            "test": 1
          },
          "spec_documents": [
            {
              "file": "README.md",
              "kind": "readme",
              "lines": 7
            }
          ],
          "start_commands": [
            {
              "command": "node src/cli.js",
              "cwd": ".",
              "source": "package.json"
            }
          ],
          "test_commands": [
            {
              "command": "npm run test",
              "cwd": ".",
              "source": "package.json"
            }
          ],
          "has_dependencies": false,
          "contributors": {
            "inferred_count": 1,
            "inference_evidence": [
              "1 author name: Test."
            ],
            "inference_confidence": "high",
            "parallel_work_detected": false,
            "agent_assignments": [
              {
                "agent_label": "Test",
                "agent_ids": [],
                "task_ids": [],
                "commits": [
                  "5df1e4ebb5"
                ],
                "commit_count": 1,
                "phase": "build",
                "files_touched": [
                  "README.md",
                  "package.json",
                  "src/basket.js",
                  "src/cli.js",
                  "src/old.js"
                ],
                "file_count": 6
              }
            ]
          },
          "estimate": {
            "source_files": 4,
            "batches": 1,
            "tokens_to_read": 1000,
            "tokens": 56000
          },
          "skipped_count": 0,
          "skipped": [],
          "notes": []
        },
        "typeGiven": false,
        "origin": {
          "commit": "5df1e4ebb57bea98338a5a7df0c7d07534017d0b",
          "isEdited": false
        },
        "scan": [
          "src/cli.js",
          "src/basket.js"
        ],
        "runtime.commands": {
          "start": [
            {
              "command": "node src/cli.js",
              "cwd": ".",
              "source": "package.json",
              "kind": "cli"
            }
          ],
          "test": [
            {
              "command": "npm run test",
              "cwd": ".",
              "source": "package.json"
            }
          ],
          "install": [],
          "problems": []
        },
        "runtime.inventory": {
          "files": 1,
          "cases": 2,
          "notAnalysed": 0,
          "withoutAssertion": []
        },
        "scores": {
          "architecture_design": {
            "score": 4,
            "justification": "Sound.",
            "findingIds": []
          },
          "code_quality": {
            "score": 4,
            "justification": "Sound.",
            "findingIds": []
          },
          "correctness_reliability": {
            "score": 4,
            "justification": "Sound.",
            "findingIds": []
          },
          "completeness": {
            "score": 4,
            "justification": "Sound.",
            "findingIds": []
          },
          "testing": {
            "score": 4,
            "justification": "Sound.",
            "findingIds": []
          },
          "documentation_spec_fidelity": {
            "score": 4,
            "justification": "Sound.",
            "findingIds": []
          },
          "security": {
            "score": 4,
            "justification": "Sound.",
            "findingIds": []
          },
          "performance_efficiency": {
            "score": 4,
            "justification": "Sound.",
            "findingIds": []
          },
          "maintainability_extensibility": {
            "score": 4,
            "justification": "Sound.",
            "findingIds": []
          }
        },
        "contributorFacts": [
          {
            "agent_label": "Test",
            "phase": "build",
            "task_ids": [],
            "commit_count": 1,
            "file_count": 6,
            "recent_commits": [
              {
                "hash": "5df1e4ebb5",
                "subject": "Start"
              }
            ],
            "main_files": [
              "src/basket.js",
              "README.md",
              "src/cli.js",
              "test/basket.test.js",
              "package.json"
            ],
            "surviving_lines": 38,
            "finding_ids": [
              "F1",
              "F3"
            ],
            "ghost_code_introduced": true
          }
        ],
        "written": {
          "json": "%PROJECT%/docs/audit-reports/shop-2026-12-29.json",
          "warnings": [],
          "md": "%PROJECT%/docs/audit-reports/shop-2026-12-29.md",
          "index": "%PROJECT%/docs/audit-reports/audit-index.json"
        }
      },
      "reportPath": "%PROJECT%/docs/audit-reports/shop-2026-12-29.json"
    }
  .git/stoa/workflows/63cd0cab/closing-report.md: |
    Epictetus Complete: shop scores 3.89 of 5 (B), but fails on 1 critical finding (F2), which the total does not count. Open: 2 findings (1 major, 1 minor), 1 proved.

    Read: 4 of 4 source files, on the reader's word. Smoke test: not run. Since the last audit: 0 fixed, 1 new (F3), 1 not rechecked (F2); the score stays at 3.89. Correctness & Reliability is capped at 3.5, from 4, because the major finding F1 is open.

    - %PROJECT%/docs/audit-reports/shop-2026-12-29.json
    - %PROJECT%/docs/audit-reports/shop-2026-12-29.md
    - %PROJECT%/docs/audit-reports/audit-index.json

    No open finding is critical or has a reproduction, so there is nothing to hand to a refine loop.
  .git/stoa/workflows/63cd0cab/epictetus_progress.jsonl: |
    {"phase":1,"name":"Reconnaissance","status":"complete","completed_at":"2026-12-29T23:32:16Z","duration_seconds":0,"elapsed_seconds":0}
    {"phase":2,"name":"Code Read","status":"complete","completed_at":"2026-12-29T23:32:16Z","duration_seconds":0,"elapsed_seconds":0}
    {"phase":2.5,"name":"Process Evidence","status":"skipped","completed_at":"2026-12-29T23:32:16Z","duration_seconds":0,"elapsed_seconds":0}
    {"phase":3,"name":"Spec vs Implementation","status":"complete","completed_at":"2026-12-29T23:32:16Z","duration_seconds":0,"elapsed_seconds":0}
    {"phase":4,"name":"Testing","status":"complete","completed_at":"2026-12-29T23:32:16Z","duration_seconds":0,"elapsed_seconds":0}
    {"phase":4.5,"name":"Smoke Test","status":"complete","completed_at":"2026-12-29T23:32:16Z","duration_seconds":0,"elapsed_seconds":1}
    {"phase":5,"name":"Authorship Cohesiveness","status":"complete","completed_at":"2026-12-29T23:32:17Z","duration_seconds":0,"elapsed_seconds":1}
    {"phase":6,"name":"Scoring","status":"complete","completed_at":"2026-12-29T23:32:17Z","duration_seconds":0,"elapsed_seconds":1}
    {"phase":7,"name":"Agent Grades","status":"complete","completed_at":"2026-12-29T23:32:17Z","duration_seconds":0,"elapsed_seconds":1}
    {"phase":7.5,"name":"Agent Interrogation","status":"skipped","completed_at":"2026-12-29T23:32:17Z","duration_seconds":0,"elapsed_seconds":1}
    {"phase":7.7,"name":"Coordination Analysis","status":"skipped","completed_at":"2026-12-29T23:32:17Z","duration_seconds":0,"elapsed_seconds":1}
    {"phase":7.8,"name":"Contribution Distribution","status":"skipped","completed_at":"2026-12-29T23:32:17Z","duration_seconds":0,"elapsed_seconds":1}
    {"phase":8,"name":"Write Reports","status":"complete","completed_at":"2026-12-29T23:32:17Z","duration_seconds":0,"elapsed_seconds":1}
    {"phase":8.5,"name":"Persist to marcus.db","status":"skipped","completed_at":"2026-12-29T23:32:17Z","duration_seconds":0,"elapsed_seconds":1}
  .git/stoa/workflows/63cd0cab/leads.json: |
    [
      {
        "kind": "orphaned_file",
        "file": "src/old.js",
        "line": 1,
        "detail": "no entry point leads to it"
      },
      {
        "kind": "unused_symbol",
        "file": "src/basket.js",
        "line": 14,
        "detail": "legacyTotal (only tests use it)"
      }
    ]
  .git/stoa/workflows/63cd0cab/tree-at-start.json: |
    {
      "head": "5df1e4ebb57bea98338a5a7df0c7d07534017d0b",
      "files": {
        "docs/audit-reports/audit-index.json": "658:1798587136149.1028",
        "docs/audit-reports/shop-2026-12-29.json": "7534:1798587136124.4421",
        "docs/audit-reports/shop-2026-12-29.md": "2386:1798587136138.8547"
      }
    }
  .git/stoa/workflows/63cd0cab/workflow.json: |
    {
      "id": "63cd0cab",
      "skill": "epictetus",
      "story": "Audit of shop",
      "startedAt": "2026-12-29T23:32:16Z",
      "autonomous": true,
      "target": "%PROJECT%",
      "stateFile": ".failure-state.md",
      "foreign": false,
      "owner": "first",
      "process": "625_653138_1798587136327",
      "transcripts": [],
      "paused": null,
      "outcome": "ended",
      "step": {
        "phase": "8",
        "phaseName": "Write Reports",
        "nextAction": "Call auditStatus, do what it says, then writeAuditReports {summary, strengths?, recommendations, formats?}",
        "context": "The full audit of %PROJECT% is in phase 8 (Write Reports), with the cli_tool lens.\nComplete: Reconnaissance, Code Read, Spec vs Implementation, Testing, Smoke Test, Authorship Cohesiveness, Scoring, Agent Grades.\nWhen this phase began there were 2 findings.",
        "briefing": "The full audit of %PROJECT% is in phase 8 (Write Reports), and no report is written yet. Call auditStatus: it says what this phase still needs. End the phase with writeAuditReports {summary, strengths?, recommendations, formats?}, and go on until a tool gives you the final message.",
        "background": "Findings and files read are on disk; do not repeat them. The method is in the stoa:code-audit skill. Change no file of the project."
      },
      "updatedAt": "2026-12-29T23:32:17.626Z",
      "branch": "main",
      "tree": "e7c1c9358a25913079cd1bfd7a8b671353ac6c2ad06d289eefac6519c5cee210",
      "filesModified": [],
      "published": "cfc8cd60237ec60147a79b24d9b349d61135c6d0672b4724bab9e4fe6c8cebaf",
      "blocks": {
        "total": 0,
        "idle": 0,
        "tree": null
      }
    }
  .git/stoa/workflows/913be271/audit.json: |
    {
      "format": 1,
      "id": "913be271",
      "root": "%PROJECT%",
      "mode": "mini",
      "projectType": "cli_tool",
      "startedAt": "2026-12-29T23:32:14.615Z",
      "phase": null,
      "ended": [
        {
          "phase": 1,
          "name": "Reconnaissance",
          "status": "complete",
          "endedAt": "2026-12-29T23:32:14.848Z"
        },
        {
          "phase": 2,
          "name": "Code Read",
          "status": "complete",
          "endedAt": "2026-12-29T23:32:15.593Z"
        },
        {
          "phase": 2.5,
          "name": "Process Evidence",
          "status": "skipped",
          "endedAt": "2026-12-29T23:32:15.593Z",
          "reason": "a mini audit leaves it out"
        },
        {
          "phase": 3,
          "name": "Spec vs Implementation",
          "status": "complete",
          "endedAt": "2026-12-29T23:32:15.672Z"
        },
        {
          "phase": 4,
          "name": "Testing",
          "status": "complete",
          "endedAt": "2026-12-29T23:32:15.763Z"
        },
        {
          "phase": 4.5,
          "name": "Smoke Test",
          "status": "complete",
          "endedAt": "2026-12-29T23:32:15.834Z"
        },
        {
          "phase": 5,
          "name": "Authorship Cohesiveness",
          "status": "skipped",
          "endedAt": "2026-12-29T23:32:15.834Z",
          "reason": "a mini audit leaves it out"
        },
        {
          "phase": 6,
          "name": "Scoring",
          "status": "complete",
          "endedAt": "2026-12-29T23:32:16.000Z"
        },
        {
          "phase": 7,
          "name": "Agent Grades",
          "status": "skipped",
          "endedAt": "2026-12-29T23:32:16.002Z",
          "reason": "a mini audit leaves it out"
        },
        {
          "phase": 7.5,
          "name": "Agent Interrogation",
          "status": "skipped",
          "endedAt": "2026-12-29T23:32:16.002Z",
          "reason": "a mini audit leaves it out"
        },
        {
          "phase": 7.7,
          "name": "Coordination Analysis",
          "status": "skipped",
          "endedAt": "2026-12-29T23:32:16.002Z",
          "reason": "a mini audit leaves it out"
        },
        {
          "phase": 7.8,
          "name": "Contribution Distribution",
          "status": "skipped",
          "endedAt": "2026-12-29T23:32:16.002Z",
          "reason": "a mini audit leaves it out"
        },
        {
          "phase": 8,
          "name": "Write Reports",
          "status": "complete",
          "endedAt": "2026-12-29T23:32:16.156Z"
        },
        {
          "phase": 8.5,
          "name": "Persist to marcus.db",
          "status": "skipped",
          "endedAt": "2026-12-29T23:32:16.156Z",
          "reason": "a mini audit leaves it out"
        }
      ],
      "findings": [
        {
          "file": "src/basket.js",
          "line": 10,
          "quote": "sum += item.price",
          "id": "F1",
          "kind": "bug",
          "severity": "major",
          "dimension": "correctness_reliability",
          "description": "The count is ignored, so two of an item cost the same as one.",
          "status": "quote_checked",
          "excerpt": {
            "first_line": 8,
            "text": "export function total(items) {\n  let sum = 0;\n  for (const item of items) sum += item.price;\n  return sum;\n}"
          }
        },
        {
          "file": "src/cli.js",
          "line": 6,
          "quote": "execSync('lpr ' + items[0])",
          "id": "F2",
          "kind": "security",
          "severity": "critical",
          "dimension": "security",
          "description": "A file name goes to the shell unquoted, so \"a; rm b\" runs a second command.",
          "status": "quote_checked",
          "checks": [
            "Upheld by the auditor, with no second reader: It holds."
          ],
          "excerpt": {
            "first_line": 4,
            "text": "const [command, ...items] = process.argv.slice(2);\nif (command === '--help') console.log('Usage: shop total COUNTxPRICE...');\nelse if (command === 'print') execSync('lpr ' + items[0]);\nelse console.log(total(items.map(parse)));"
          }
        }
      ],
      "sections": {
        "contributors": {
          "inferred_count": 1,
          "inference_evidence": [
            "1 author name: Test."
          ],
          "inference_confidence": "high",
          "parallel_work_detected": false,
          "agent_assignments": [
            {
              "agent_label": "Test",
              "task_ids": [],
              "commits": [
                "5df1e4ebb5"
              ],
              "phase": "build",
              "files_touched": [
                "README.md",
                "package.json",
                "src/basket.js",
                "src/cli.js",
                "src/old.js",
                "test/basket.test.js"
              ],
              "agent_ids": [],
              "commit_count": 1,
              "file_count": 6
            }
          ]
        },
        "runtime_smoke_test": {
          "ran": false,
          "not_run_reason": "The user did not permit the run.",
          "app_starts": false,
          "tests_hide_real_failures": false,
          "features_verified": []
        },
        "test_suite": {
          "ran": false,
          "not_run_reason": "The user did not permit the run.",
          "runs": [],
          "test_cases": 2,
          "test_files": 1,
          "test_files_not_analysed": 0,
          "tests_without_assertion": [],
          "assessment": "Not run.",
          "missing": []
        },
        "code_read": {},
        "spec_review": {
          "documents": [
            "README.md"
          ],
          "assessment": "As promised."
        },
        "strengths": [],
        "recommendations": [
          {
            "description": "Keep it so.",
            "scope": "both",
            "priority": 1
          }
        ]
      },
      "notes": [],
      "kept": {
        "hashes": {
          "README.md": "ee798a27e35bc276",
          "package.json": "0117bfc83e697bdf",
          "src/basket.js": "270f6b8eab179df2",
          "src/cli.js": "fda14be6606fae9a",
          "src/old.js": "d92b45ff34b67641",
          "test/basket.test.js": "344a1e9aedfba5ad"
        },
        "reading": {
          "batches": [
            [
              {
                "file": "src/basket.js",
                "lines": 16
              },
              {
                "file": "src/cli.js",
                "lines": 7
              },
              {
                "file": "src/old.js",
                "lines": 1
              },
              {
                "file": "test/basket.test.js",
                "lines": 6
              }
            ]
          ],
          "read": {},
          "carried": {},
          "total": 4
        },
        "dismissals": [],
        "survey": {
          "project_name": "shop",
          "project_type": "cli_tool",
          "type_evidence": "package.json gives \"node src/cli.js\"",
          "total_files": 6,
          "total_loc": 30,
          "total_commits": 1,
          "languages": [
            "JavaScript"
          ],
          "lines_by_language": {
            "JavaScript": 30
          },
          "files_by_role": {
            "docs": 1,
            "infrastructure": 1,
            "source": 3,
            "test": 1
          },
          "spec_documents": [
            {
              "file": "README.md",
              "kind": "readme",
              "lines": 7
            }
          ],
          "start_commands": [
            {
              "command": "node src/cli.js",
              "cwd": ".",
              "source": "package.json"
            }
          ],
          "test_commands": [
            {
              "command": "npm run test",
              "cwd": ".",
              "source": "package.json"
            }
          ],
          "has_dependencies": false,
          "contributors": {
            "inferred_count": 1,
            "inference_evidence": [
              "1 author name: Test."
            ],
            "inference_confidence": "high",
            "parallel_work_detected": false,
            "agent_assignments": [
              {
                "agent_label": "Test",
                "agent_ids": [],
                "task_ids": [],
                "commits": [
                  "5df1e4ebb5"
                ],
                "commit_count": 1,
                "phase": "build",
                "files_touched": [
                  "README.md",
                  "package.json",
                  "src/basket.js",
                  "src/cli.js",
                  "src/old.js"
                ],
                "file_count": 6
              }
            ]
          },
          "estimate": {
            "source_files": 4,
            "batches": 1,
            "tokens_to_read": 1000,
            "tokens": 56000
          },
          "skipped_count": 0,
          "skipped": [],
          "notes": []
        },
        "typeGiven": false,
        "origin": {
          "commit": "5df1e4ebb57bea98338a5a7df0c7d07534017d0b",
          "isEdited": false
        },
        "ledger": {
          "issued": 2,
          "rejected": 0,
          "merged": 0,
          "refuted": [],
          "judged": [
            "F2"
          ],
          "rejectedClaims": []
        },
        "scan": [
          "src/cli.js",
          "src/basket.js"
        ],
        "runtime.commands": {
          "start": [
            {
              "command": "node src/cli.js",
              "cwd": ".",
              "source": "package.json",
              "kind": "cli"
            }
          ],
          "test": [
            {
              "command": "npm run test",
              "cwd": ".",
              "source": "package.json"
            }
          ],
          "install": [],
          "problems": []
        },
        "runtime.inventory": {
          "files": 1,
          "cases": 2,
          "notAnalysed": 0,
          "withoutAssertion": []
        },
        "scores": {
          "architecture_design": {
            "score": 4,
            "justification": "Sound.",
            "findingIds": []
          },
          "code_quality": {
            "score": 4,
            "justification": "Sound.",
            "findingIds": []
          },
          "correctness_reliability": {
            "score": 4,
            "justification": "Sound.",
            "findingIds": []
          },
          "completeness": {
            "score": 4,
            "justification": "Sound.",
            "findingIds": []
          },
          "testing": {
            "score": 4,
            "justification": "Sound.",
            "findingIds": []
          },
          "documentation_spec_fidelity": {
            "score": 4,
            "justification": "Sound.",
            "findingIds": []
          },
          "security": {
            "score": 4,
            "justification": "Sound.",
            "findingIds": []
          },
          "performance_efficiency": {
            "score": 4,
            "justification": "Sound.",
            "findingIds": []
          },
          "maintainability_extensibility": {
            "score": 4,
            "justification": "Sound.",
            "findingIds": []
          }
        },
        "written": {
          "json": "%PROJECT%/docs/audit-reports/shop-2026-12-29.json",
          "warnings": [],
          "md": "%PROJECT%/docs/audit-reports/shop-2026-12-29.md",
          "index": "%PROJECT%/docs/audit-reports/audit-index.json"
        }
      },
      "reportPath": "%PROJECT%/docs/audit-reports/shop-2026-12-29.json"
    }
  .git/stoa/workflows/913be271/closing-report.md: |
    Epictetus Complete: shop scores 3.89 of 5 (B), but fails on 1 critical finding (F2), which the total does not count. Open: 2 findings (1 critical, 1 major), 0 proved.

    # Code Audit Report: shop

    **Verdict:** **Fails** on 1 critical finding (F2), which the total does not count. Weighted total: 3.89 of 5 (B). Open: 2 findings (1 critical, 1 major), 0 proved. Smoke test: not run. Test suite: not run. **Critical security finding:** F2.

    - **Date:** 2026-12-29, mini audit
    - **Commit:** `5df1e4ebb57b`
    - **Read:** 0 of 4 source files, on the reader's word

    | Finding | Severity | Place | Problem | Evidence |
    | --- | --- | --- | --- | --- |
    | F2 | **critical** security | `src/cli.js:6` | A file name goes to the shell unquoted | **argued** |
    | F1 | **major** | `src/basket.js:10` | The count is ignored | **argued** |

    ## Scores

    | Dimension | Score | Grade | Weight | Why |
    | --- | --- | --- | --- | --- |
    | Architecture & Design | 4 | **B** | 13.6% | Sound. |
    | Code Quality | 4 | **B** | 13.6% | Sound. |
    | Correctness & Reliability | 3.5 | **B-** | 22.7% | Sound. |
    | Completeness | 4 | **B** | 18.2% | Sound. |
    | Testing | 4 | **B** | 9.1% | Sound. |
    | Documentation & Spec Fidelity | 4 | **B** | 13.6% | Sound. |
    | Security | 2 | **D** | 0.0% | Sound. |
    | Performance & Efficiency | 4 | **B** | 4.5% | Sound. |
    | Maintainability & Extensibility | 4 | **B** | 4.5% | Sound. |
    | **Weighted total** | **3.89** | **B** | 100% |  |

    The cli_tool lens gives Security no weight, so the total says nothing about it.

    - Correctness & Reliability is capped at 3.5, from 4, because the major finding F1 is open.
    - Security is capped at 2, from 4, because the critical finding F2 is open.

    ## Runtime Smoke Test

    **Not run.** The user did not permit the run. No score is lowered for that.

    ## Top Findings

    **F2** **critical** `src/cli.js:6` · security

    A file name goes to the shell unquoted, so "a; rm b" runs a second command.

    ```
      4 | const [command, ...items] = process.argv.slice(2);
      5 | if (command === '--help') console.log('Usage: shop total COUNTxPRICE...');
    > 6 | else if (command === 'print') execSync('lpr ' + items[0]);
      7 | else console.log(total(items.map(parse)));
    ```

    - Upheld by the auditor, with no second reader: It holds.

    **F1** **major** `src/basket.js:10` · bug

    The count is ignored, so two of an item cost the same as one.

    ```
       8 | export function total(items) {
       9 |   let sum = 0;
    > 10 |   for (const item of items) sum += item.price;
      11 |   return sum;
      12 | }
    ```

    ## Recommendations

    - **P1** Keep it so. (both)

    - %PROJECT%/docs/audit-reports/shop-2026-12-29.json
    - %PROJECT%/docs/audit-reports/shop-2026-12-29.md
    - %PROJECT%/docs/audit-reports/audit-index.json

    To fix F2 in a refine loop, run:

    ```
    /stoa:refine-loop "Fix the audit's findings F2, which docs/audit-reports/shop-2026-12-29.md describes"
      --until "Fixed in src/cli.js:6: A file name goes to the shell unquoted, so 'a; rm b' runs a second command."
      --until "cmd: npm run test"
    ```
  .git/stoa/workflows/913be271/epictetus_progress.jsonl: |
    {"phase":1,"name":"Reconnaissance","status":"complete","completed_at":"2026-12-29T23:32:14Z","duration_seconds":0,"elapsed_seconds":0}
    {"phase":2,"name":"Code Read","status":"complete","completed_at":"2026-12-29T23:32:15Z","duration_seconds":1,"elapsed_seconds":1}
    {"phase":2.5,"name":"Process Evidence","status":"skipped","completed_at":"2026-12-29T23:32:15Z","duration_seconds":0,"elapsed_seconds":1}
    {"phase":3,"name":"Spec vs Implementation","status":"complete","completed_at":"2026-12-29T23:32:15Z","duration_seconds":0,"elapsed_seconds":1}
    {"phase":4,"name":"Testing","status":"complete","completed_at":"2026-12-29T23:32:15Z","duration_seconds":0,"elapsed_seconds":1}
    {"phase":4.5,"name":"Smoke Test","status":"complete","completed_at":"2026-12-29T23:32:15Z","duration_seconds":0,"elapsed_seconds":1}
    {"phase":5,"name":"Authorship Cohesiveness","status":"skipped","completed_at":"2026-12-29T23:32:15Z","duration_seconds":0,"elapsed_seconds":1}
    {"phase":6,"name":"Scoring","status":"complete","completed_at":"2026-12-29T23:32:16Z","duration_seconds":0,"elapsed_seconds":1}
    {"phase":7,"name":"Agent Grades","status":"skipped","completed_at":"2026-12-29T23:32:16Z","duration_seconds":0,"elapsed_seconds":1}
    {"phase":7.5,"name":"Agent Interrogation","status":"skipped","completed_at":"2026-12-29T23:32:16Z","duration_seconds":0,"elapsed_seconds":1}
    {"phase":7.7,"name":"Coordination Analysis","status":"skipped","completed_at":"2026-12-29T23:32:16Z","duration_seconds":0,"elapsed_seconds":1}
    {"phase":7.8,"name":"Contribution Distribution","status":"skipped","completed_at":"2026-12-29T23:32:16Z","duration_seconds":0,"elapsed_seconds":1}
    {"phase":8,"name":"Write Reports","status":"complete","completed_at":"2026-12-29T23:32:16Z","duration_seconds":0,"elapsed_seconds":2}
    {"phase":8.5,"name":"Persist to marcus.db","status":"skipped","completed_at":"2026-12-29T23:32:16Z","duration_seconds":0,"elapsed_seconds":2}
  .git/stoa/workflows/913be271/leads.json: |
    [
      {
        "kind": "orphaned_file",
        "file": "src/old.js",
        "line": 1,
        "detail": "no entry point leads to it"
      },
      {
        "kind": "unused_symbol",
        "file": "src/basket.js",
        "line": 14,
        "detail": "legacyTotal (only tests use it)"
      }
    ]
  .git/stoa/workflows/913be271/tree-at-start.json: |
    {
      "head": "5df1e4ebb57bea98338a5a7df0c7d07534017d0b",
      "files": {}
    }
  .git/stoa/workflows/913be271/workflow.json: |
    {
      "id": "913be271",
      "skill": "epictetus",
      "story": "Mini audit of shop",
      "startedAt": "2026-12-29T23:32:14Z",
      "autonomous": true,
      "target": "%PROJECT%",
      "stateFile": ".failure-state.md",
      "foreign": false,
      "owner": "first",
      "process": "625_653138_1798587134675",
      "transcripts": [],
      "paused": null,
      "outcome": "ended",
      "step": {
        "phase": "8",
        "phaseName": "Write Reports",
        "nextAction": "Call auditStatus, do what it says, then writeAuditReports {summary, strengths?, recommendations, formats?}",
        "context": "The mini audit of %PROJECT% is in phase 8 (Write Reports), with the cli_tool lens.\nComplete: Reconnaissance, Code Read, Spec vs Implementation, Testing, Smoke Test, Scoring.\nWhen this phase began there were 2 findings.",
        "briefing": "The mini audit of %PROJECT% is in phase 8 (Write Reports), and no report is written yet. Call auditStatus: it says what this phase still needs. End the phase with writeAuditReports {summary, strengths?, recommendations, formats?}, and go on until a tool gives you the final message.",
        "background": "Findings and files read are on disk; do not repeat them. The method is in the stoa:code-audit skill. Change no file of the project."
      },
      "updatedAt": "2026-12-29T23:32:16.175Z",
      "branch": "main",
      "tree": "8b1745cbc1811c0ed2826322e628b51245314eb75706d5a979a3ca9413ed1f08",
      "filesModified": [],
      "published": "d1140576aa8f09efd9043079ea9a7d1a1cf2e3f7c06cbdba97e5ffc1078060d0",
      "blocks": {
        "total": 0,
        "idle": 0,
        "tree": null
      }
    }
  docs/audit-reports/audit-index.json: |
    [
      {
        "project_name": "shop",
        "audit_date": "2026-12-29",
        "report_json": "shop-2026-12-29.json",
        "report_md": "shop-2026-12-29.md",
        "project_type": "cli_tool",
        "inferred_contributors": 1,
        "parallel_work": false,
        "orchestration_system": "none",
        "weighted_score": 3.89,
        "weighted_grade": "B",
        "cohesiveness_verdict": "not_assessed",
        "total_loc": 30,
        "total_files": 6,
        "languages": [
          "JavaScript"
        ],
        "critical_issue_count": 0,
        "ghost_code_count": 1,
        "process_evidence_available": false,
        "instruction_quality_issues": 0,
        "root_cause_attributions": 0
      }
    ]
  docs/audit-reports/shop-2026-12-29.json: |
    {
      "schema_version": "1.2",
      "metadata": {
        "project_name": "shop",
        "audit_date": "2026-12-29",
        "skill_lens": "cli_tool",
        "project_type": "cli_tool",
        "total_files": 6,
        "total_loc": 30,
        "total_commits": 1,
        "project_path": "%PROJECT%",
        "languages": [
          "JavaScript"
        ],
        "has_dependencies": false,
        "orchestration_system": "none",
        "executive_summary": "It works.",
        "process_evidence_available": false,
        "mode": "full",
        "auditor": "stoa 0.2.0",
        "commit": "5df1e4ebb57bea98338a5a7df0c7d07534017d0b",
        "started_at": "2026-12-29T23:32:16.243Z"
      },
      "contributors": {
        "inferred_count": 1,
        "inference_evidence": [
          "1 author name: Test."
        ],
        "inference_confidence": "high",
        "parallel_work_detected": false,
        "agent_assignments": [
          {
            "agent_label": "Test",
            "task_ids": [],
            "commits": [
              "5df1e4ebb5"
            ],
            "phase": "build",
            "files_touched": [
              "README.md",
              "package.json",
              "src/basket.js",
              "src/cli.js",
              "src/old.js",
              "test/basket.test.js"
            ],
            "agent_ids": [],
            "commit_count": 1,
            "file_count": 6
          }
        ]
      },
      "scores": {
        "architecture_design": {
          "score": 4,
          "grade": "B",
          "weight": 0.13636363636363635,
          "justification": "Sound.",
          "findings": [],
          "cited_findings": []
        },
        "code_quality": {
          "score": 4,
          "grade": "B",
          "weight": 0.13636363636363635,
          "justification": "Sound.",
          "findings": [
            {
              "id": "F3",
              "file": "src/basket.js",
              "line": 14,
              "description": "Only a test uses it.",
              "severity": "info"
            }
          ],
          "cited_findings": []
        },
        "correctness_reliability": {
          "score": 3.5,
          "grade": "B-",
          "weight": 0.22727272727272727,
          "justification": "Sound.",
          "findings": [
            {
              "id": "F1",
              "file": "src/basket.js",
              "line": 10,
              "description": "The count is ignored, so two of an item cost the same as one.",
              "severity": "warning"
            }
          ],
          "capped": {
            "from": 4,
            "reason": "the major finding F1 is open"
          },
          "cited_findings": []
        },
        "completeness": {
          "score": 4,
          "grade": "B",
          "weight": 0.18181818181818182,
          "justification": "Sound.",
          "findings": [],
          "cited_findings": []
        },
        "testing": {
          "score": 4,
          "grade": "B",
          "weight": 0.09090909090909091,
          "justification": "Sound.",
          "findings": [],
          "cited_findings": []
        },
        "documentation_spec_fidelity": {
          "score": 4,
          "grade": "B",
          "weight": 0.13636363636363635,
          "justification": "Sound.",
          "findings": [],
          "cited_findings": []
        },
        "security": {
          "score": 4,
          "grade": "B",
          "weight": 0,
          "justification": "Sound.",
          "findings": [],
          "cited_findings": []
        },
        "performance_efficiency": {
          "score": 4,
          "grade": "B",
          "weight": 0.045454545454545456,
          "justification": "Sound.",
          "findings": [],
          "cited_findings": []
        },
        "maintainability_extensibility": {
          "score": 4,
          "grade": "B",
          "weight": 0.045454545454545456,
          "justification": "Sound.",
          "findings": [],
          "cited_findings": []
        },
        "weighted_total": {
          "score": 3.89,
          "grade": "B"
        }
      },
      "authorship_cohesiveness": {
        "assessed": false,
        "assessment": "Authorship: one voice, not assessed. No two contributors each have 20 samples of a signal in one language.",
        "divergent_signal_count": 0,
        "verdict": "suspiciously_uniform",
        "signals": [],
        "warnings": []
      },
      "issues": {
        "critical": [],
        "ghost_code": [
          {
            "id": "F3",
            "description": "Only a test uses it.",
            "file": "src/basket.js",
            "line": 14,
            "category": "ghost_code",
            "severity": "minor"
          }
        ],
        "cross_agent": []
      },
      "agent_grades": [
        {
          "agent_label": "Test",
          "task_description": "Build it.",
          "score": 4,
          "grade": "B",
          "feedback": "Sound.",
          "spec_adherence": "full",
          "net_contribution": "high",
          "ghost_code_introduced": true,
          "interview_status": "n/a",
          "commit_count": 1,
          "file_count": 6,
          "finding_ids": [
            "F1",
            "F3"
          ]
        }
      ],
      "runtime_smoke_test": {
        "ran": false,
        "not_run_reason": "The user did not permit the run.",
        "app_starts": false,
        "tests_hide_real_failures": false,
        "features_verified": []
      },
      "recommendations": [
        {
          "priority": 1,
          "scope": "both",
          "description": "Keep it so."
        }
      ],
      "test_suite": {
        "ran": false,
        "not_run_reason": "The user did not permit the run.",
        "runs": [],
        "test_cases": 2,
        "test_files": 1,
        "test_files_not_analysed": 0,
        "tests_without_assertion": [],
        "assessment": "Not run.",
        "missing": []
      },
      "code_read": {
        "files": [
          {
            "file": "src/basket.js",
            "purpose": "A part."
          },
          {
            "file": "src/cli.js",
            "purpose": "A part."
          },
          {
            "file": "src/old.js",
            "purpose": "A part."
          },
          {
            "file": "test/basket.test.js",
            "purpose": "A part."
          }
        ]
      },
      "spec_review": {
        "documents": [
          "README.md"
        ],
        "assessment": "As promised."
      },
      "strengths": [],
      "findings": [
        {
          "file": "src/basket.js",
          "line": 10,
          "quote": "sum += item.price",
          "id": "F1",
          "kind": "bug",
          "severity": "major",
          "dimension": "correctness_reliability",
          "description": "The count is ignored, so two of an item cost the same as one.",
          "status": "quote_checked",
          "excerpt": {
            "first_line": 8,
            "text": "export function total(items) {\n  let sum = 0;\n  for (const item of items) sum += item.price;\n  return sum;\n}"
          },
          "contributor": "Test"
        },
        {
          "file": "src/basket.js",
          "line": 14,
          "quote": "export function legacyTotal(items)",
          "id": "F3",
          "kind": "ghost_code",
          "severity": "minor",
          "dimension": "code_quality",
          "description": "Only a test uses it.",
          "status": "confirmed",
          "checks": [
            "No reachable product code or manifest refers to legacyTotal."
          ],
          "symbol": "legacyTotal",
          "mentions": [
            {
              "file": "test/basket.test.js",
              "line": 3
            },
            {
              "file": "test/basket.test.js",
              "line": 6
            },
            {
              "file": "README.md",
              "line": 7
            }
          ],
          "excerpt": {
            "first_line": 12,
            "text": "}\n\nexport function legacyTotal(items) {\n  return items.length;\n}"
          },
          "contributor": "Test"
        }
      ],
      "verification": {
        "files_read": 4,
        "files_total": 4,
        "files_read_source": "reader",
        "findings_reproduced": 0,
        "findings_confirmed": 1,
        "findings_quote_checked": 1,
        "findings_rejected": 0,
        "findings_refuted": 0,
        "findings_merged": 0,
        "refuted": [],
        "files_skipped": [],
        "phases_skipped": [
          {
            "phase": 2.5,
            "name": "Process Evidence",
            "reason": "no --session was given"
          },
          {
            "phase": 7.5,
            "name": "Agent Interrogation",
            "reason": "no --session was given"
          },
          {
            "phase": 7.7,
            "name": "Coordination Analysis",
            "reason": "there is no --session and no Marcus project"
          },
          {
            "phase": 7.8,
            "name": "Contribution Distribution",
            "reason": "there is only one contributor"
          }
        ],
        "notes": []
      },
      "changes": {
        "since": {
          "audit_date": "2026-12-29",
          "commit": "5df1e4ebb57bea98338a5a7df0c7d07534017d0b",
          "score": 3.89
        },
        "new": [
          "F3"
        ],
        "fixed": [],
        "not_rechecked": [
          {
            "file": "src/cli.js",
            "line": 6,
            "quote": "execSync('lpr ' + items[0])",
            "id": "F2",
            "kind": "security",
            "severity": "critical",
            "dimension": "security",
            "description": "A file name goes to the shell unquoted, so \"a; rm b\" runs a second command.",
            "status": "quote_checked",
            "checks": [
              "Upheld by the auditor, with no second reader: It holds."
            ],
            "excerpt": {
              "first_line": 4,
              "text": "const [command, ...items] = process.argv.slice(2);\nif (command === '--help') console.log('Usage: shop total COUNTxPRICE...');\nelse if (command === 'print') execSync('lpr ' + items[0]);\nelse console.log(total(items.map(parse)));"
            },
            "carried": true,
            "cause": "The text that it quoted is unchanged, and this audit did not report it."
          }
        ]
      },
      "memory": {
        "last_id": 3,
        "hashes": {
          "README.md": "ee798a27e35bc276",
          "package.json": "0117bfc83e697bdf",
          "src/basket.js": "270f6b8eab179df2",
          "src/cli.js": "fda14be6606fae9a",
          "src/old.js": "d92b45ff34b67641",
          "test/basket.test.js": "344a1e9aedfba5ad"
        },
        "history": [
          {
            "audit_date": "2026-12-29",
            "commit": "5df1e4ebb57bea98338a5a7df0c7d07534017d0b",
            "score": 3.89
          }
        ]
      }
    }
  docs/audit-reports/shop-2026-12-29.md: |
    # Code Audit Report: shop

    **Verdict:** **Fails** on 1 critical finding (F2), which the total does not count. Weighted total: 3.89 of 5 (B). Open: 2 findings (1 major, 1 minor), 1 proved. Smoke test: not run. Test suite: not run.

    - **Date:** 2026-12-29
    - **Commit:** `5df1e4ebb57b`
    - **Since the last audit:** 0 fixed, 1 new (F3), 1 not rechecked (F2); the score stays at 3.89. That audit was of 2026-12-29, 5df1e4e.
    - **Read:** 4 of 4 source files, on the reader's word

    | Finding | Severity | Place | Problem | Evidence |
    | --- | --- | --- | --- | --- |
    | F1 | **major** | `src/basket.js:10` | The count is ignored | **argued** |
    | F3 (new) | **minor** | `src/basket.js:14` | Only a test uses it | **proved by search** |

    ## Executive Summary

    It works.

    ## Proved Findings

    A run or a search of the whole project shows each of these.

    **F3** **minor** `src/basket.js:14` · ghost code

    Only a test uses it.

    ```
      12 | }
      13 |
    > 14 | export function legacyTotal(items) {
      15 |   return items.length;
      16 | }
    ```

    - No reachable product code or manifest refers to legacyTotal.
    - Mentioned, outside the product, at `test/basket.test.js:3`, `test/basket.test.js:6`, `README.md:7`

    ## Argued Findings

    Each quote is real, and each conclusion is a model's.

    **F1** **major** `src/basket.js:10` · bug

    The count is ignored, so two of an item cost the same as one.

    ```
       8 | export function total(items) {
       9 |   let sum = 0;
    > 10 |   for (const item of items) sum += item.price;
      11 |   return sum;
      12 | }
    ```

    ## Not Rechecked

    **F2** critical `src/cli.js:6`: A file name goes to the shell unquoted, so "a; rm b" runs a second command.

    The text that it quoted is unchanged, and this audit did not report it.

    ## Recommendations

    ### For both

    - **P1** Keep it so.

    ## Scores

    | Dimension | Score | Grade | Weight | Why |
    | --- | --- | --- | --- | --- |
    | Architecture & Design | 4 | **B** | 13.6% | Sound. |
    | Code Quality | 4 | **B** | 13.6% | Sound. |
    | Correctness & Reliability | 3.5 | **B-** | 22.7% | Sound. |
    | Completeness | 4 | **B** | 18.2% | Sound. |
    | Testing | 4 | **B** | 9.1% | Sound. |
    | Documentation & Spec Fidelity | 4 | **B** | 13.6% | Sound. |
    | Security | 4 | **B** | 0.0% | Sound. |
    | Performance & Efficiency | 4 | **B** | 4.5% | Sound. |
    | Maintainability & Extensibility | 4 | **B** | 4.5% | Sound. |
    | **Weighted total** | **3.89** | **B** | 100% |  |

    The cli_tool lens gives Security no weight, so the total says nothing about it.

    - Correctness & Reliability is capped at 3.5, from 4, because the major finding F1 is open.

    ## Runtime Smoke Test

    **Not run.** The user did not permit the run. No score is lowered for that.

    ## Test Suite

    **Not run.** The user did not permit the run.

    The source declares 2 tests in 1 file; 0 with no assertion found.

    ## Code and Spec Review

    As promised.

    Documents: `README.md`

    ## Agent/Developer Grades

    Contributors are inferred from the history, with high confidence:

    - 1 author name: Test.

    **Test** **B** 4 of 5 · spec adherence: full · net contribution: high · introduced ghost code · findings: F1, F3

    **Task:** Build it.

    Sound.

    ## How This Audit Was Checked

    - **Auditor:** Epictetus (stoa 0.2.0)
    - **Lens:** cli_tool
    - **Size:** 6 files, 30 lines of code (JavaScript), 1 commit
    - **Contributors:** 1 inferred, with high confidence
    - **Authorship:** one voice, not assessed. No two contributors each have 20 samples of a signal in one language.

    - 0 claims rejected as unproved, 0 refuted, 0 merged as repeats.

    ### Phases skipped

    - 7.8 Contribution Distribution: there is only one contributor
  docs/sessions/.failure-state.md: |
    ---
    status: active
    skill: epictetus
    phase: "6"
    phase_name: Scoring
    started_at: "2026-12-29T23:32:17Z"
    story: "Audit of shop"
    branch: main
    next_action: "Call auditStatus, do what it says, then completePhase {phase: 6}"
    autonomous: true
    files_modified: []
    stoa_id: "2205862c"
    ---

    ## Context
    The full audit of %PROJECT% is in phase 6 (Scoring), with the cli_tool lens.
    Complete: Reconnaissance, Code Read, Spec vs Implementation, Testing, Smoke Test, Authorship Cohesiveness.
    When this phase began there were 2 findings.
home: {}
crontab: ""
