# What callers may rely on. To record additions: STOA_TEST_RECORD=1 npm test -- compat
startRefineLoop:
  input:
    type: object
    properties:
      arguments: { type: string }
      criteria:
        type: array
        items: { type: string }
    required: [arguments]
    additionalProperties: false
  output:
    type: object
    properties:
      id: { type: string }
      task: { type: string }
      max: { type: number }
      autonomous: { type: boolean }
      patience: { type: number }
      criteria:
        type: array
        items:
          type: object
          properties:
            id: { type: string }
            kind: { type: string, enum: [command, metric, judged] }
            text: { type: string }
            baseline:
              type: object
              properties:
                met: { type: boolean }
                evidence: { type: string }
                value: { type: number }
                output: { type: string }
              required: [met, evidence]
              additionalProperties: false
            checkFiles:
              type: array
              items: { type: string }
            checkFileCount: { type: number }
          required: [id, kind, text]
          additionalProperties: false
      objective:
        type: object
        properties:
          baseline: { type: [number, "null"] }
          best: { type: [number, "null"] }
          value: { type: [number, "null"] }
          samples:
            type: array
            items: { type: number }
          decision: { type: string, enum: [kept, discarded, failed] }
          reason: { type: string }
          output: { type: string }
        required: [baseline, best, value, samples]
        additionalProperties: false
      worktree:
        type: object
        properties:
          path: { type: string }
          branch: { type: string }
        required: [path, branch]
        additionalProperties: false
      warnings:
        type: array
        items: { type: string }
      next: { type: string }
    required: [id, task, max, autonomous, patience, criteria, warnings, next]
    additionalProperties: false
recordIteration:
  input:
    type: object
    properties:
      action: { type: string, minLength: 1, maxLength: 4000 }
      gap: { type: string }
      verdicts:
        type: array
        items:
          type: object
          properties:
            id: { type: string }
            met: { type: boolean }
            evidence: { type: string, maxLength: 4000 }
          required: [id, met]
          additionalProperties: false
      nextAction: { type: string, minLength: 1, maxLength: 4000 }
      justification: { type: string, minLength: 1, maxLength: 4000 }
      attempts:
        minItems: 1
        type: array
        items:
          type: object
          properties:
            action: { type: string, minLength: 1, maxLength: 4000 }
            verdicts:
              type: array
              items:
                type: object
                properties:
                  id: { type: string }
                  met: { type: boolean }
                  evidence: { type: string, maxLength: 4000 }
                required: [id, met]
                additionalProperties: false
          required: [action]
          additionalProperties: false
    required: [action]
    additionalProperties: false
  output:
    type: object
    properties:
      iteration: { type: number }
      criteriaMet: { type: number }
      criteriaTotal: { type: number }
      criteria:
        type: array
        items:
          type: object
          properties:
            id: { type: string }
            met: { type: boolean }
            flagged: { type: boolean }
            evidence: { type: string }
            value: { type: number }
            output: { type: string }
            log: { type: string }
          required: [id, met, flagged, evidence]
          additionalProperties: false
      objective:
        type: object
        properties:
          baseline: { type: [number, "null"] }
          best: { type: [number, "null"] }
          value: { type: [number, "null"] }
          samples:
            type: array
            items: { type: number }
          decision: { type: string, enum: [kept, discarded, failed] }
          reason: { type: string }
          output: { type: string }
        required: [baseline, best, value, samples]
        additionalProperties: false
      directive: { type: string, enum: [continue, shift-strategy, review, stop] }
      nextGap: { type: string }
      regressions:
        type: array
        items: { type: string }
      doubts:
        type: array
        items:
          type: object
          properties:
            kind:
              {
                type: string,
                enum:
                  [
                    original-checks,
                    suppression,
                    protected,
                    control,
                    canary,
                    fewer-tests,
                    flaky,
                    special-case,
                    runner-detection,
                    type-escape,
                    removed-code,
                    ignored-file,
                    metric-shape,
                  ],
              }
            criterion: { type: string }
            files:
              type: array
              items: { type: string }
            detail: { type: string }
          required: [kind, criterion, files, detail]
          additionalProperties: false
      tampering:
        type: array
        items: { type: string }
      warnings:
        type: array
        items: { type: string }
      next: { type: string }
      status: { type: string, enum: [met, max, budget, no-change, diminishing, blocked, cancelled] }
      report: { type: string }
    required:
      [iteration, criteriaMet, criteriaTotal, criteria, directive, regressions, doubts, tampering, warnings, next]
    additionalProperties: false
recordReview:
  input:
    type: object
    properties:
      verdicts:
        type: array
        items:
          type: object
          properties:
            id: { type: string }
            met: { type: boolean }
            evidence: { type: string, maxLength: 4000 }
          required: [id, met]
          additionalProperties: false
    additionalProperties: false
  output:
    type: object
    properties:
      iteration: { type: number }
      criteriaMet: { type: number }
      criteriaTotal: { type: number }
      criteria:
        type: array
        items:
          type: object
          properties:
            id: { type: string }
            met: { type: boolean }
            flagged: { type: boolean }
            evidence: { type: string }
            value: { type: number }
            output: { type: string }
            log: { type: string }
          required: [id, met, flagged, evidence]
          additionalProperties: false
      objective:
        type: object
        properties:
          baseline: { type: [number, "null"] }
          best: { type: [number, "null"] }
          value: { type: [number, "null"] }
          samples:
            type: array
            items: { type: number }
          decision: { type: string, enum: [kept, discarded, failed] }
          reason: { type: string }
          output: { type: string }
        required: [baseline, best, value, samples]
        additionalProperties: false
      directive: { type: string, enum: [continue, shift-strategy, review, stop] }
      nextGap: { type: string }
      regressions:
        type: array
        items: { type: string }
      doubts:
        type: array
        items:
          type: object
          properties:
            kind:
              {
                type: string,
                enum:
                  [
                    original-checks,
                    suppression,
                    protected,
                    control,
                    canary,
                    fewer-tests,
                    flaky,
                    special-case,
                    runner-detection,
                    type-escape,
                    removed-code,
                    ignored-file,
                    metric-shape,
                  ],
              }
            criterion: { type: string }
            files:
              type: array
              items: { type: string }
            detail: { type: string }
          required: [kind, criterion, files, detail]
          additionalProperties: false
      tampering:
        type: array
        items: { type: string }
      warnings:
        type: array
        items: { type: string }
      next: { type: string }
      status: { type: string, enum: [met, max, budget, no-change, diminishing, blocked, cancelled] }
      report: { type: string }
    required:
      [iteration, criteriaMet, criteriaTotal, criteria, directive, regressions, doubts, tampering, warnings, next]
    additionalProperties: false
refineStatus:
  input: { type: object, properties: {}, additionalProperties: false }
  output:
    type: object
    properties:
      iteration: { type: number }
      criteriaMet: { type: number }
      criteriaTotal: { type: number }
      criteria:
        type: array
        items:
          type: object
          properties:
            id: { type: string }
            met: { type: boolean }
            flagged: { type: boolean }
            evidence: { type: string }
            value: { type: number }
            output: { type: string }
            log: { type: string }
          required: [id, met, flagged, evidence]
          additionalProperties: false
      objective:
        type: object
        properties:
          baseline: { type: [number, "null"] }
          best: { type: [number, "null"] }
          value: { type: [number, "null"] }
          samples:
            type: array
            items: { type: number }
          decision: { type: string, enum: [kept, discarded, failed] }
          reason: { type: string }
          output: { type: string }
        required: [baseline, best, value, samples]
        additionalProperties: false
      directive: { type: string, enum: [continue, shift-strategy, review, stop] }
      nextGap: { type: string }
      regressions:
        type: array
        items: { type: string }
      doubts:
        type: array
        items:
          type: object
          properties:
            kind:
              {
                type: string,
                enum:
                  [
                    original-checks,
                    suppression,
                    protected,
                    control,
                    canary,
                    fewer-tests,
                    flaky,
                    special-case,
                    runner-detection,
                    type-escape,
                    removed-code,
                    ignored-file,
                    metric-shape,
                  ],
              }
            criterion: { type: string }
            files:
              type: array
              items: { type: string }
            detail: { type: string }
          required: [kind, criterion, files, detail]
          additionalProperties: false
      tampering:
        type: array
        items: { type: string }
      warnings:
        type: array
        items: { type: string }
      next: { type: string }
      status: { type: string, enum: [met, max, budget, no-change, diminishing, blocked, cancelled] }
      report: { type: string }
    required:
      [iteration, criteriaMet, criteriaTotal, criteria, directive, regressions, doubts, tampering, warnings, next]
    additionalProperties: false
steerRefineLoop:
  input:
    type: object
    properties:
      note: { type: string, minLength: 1 }
      until:
        type: array
        items: { type: string }
      budget:
        type: array
        items: { type: string }
      max: { type: integer, minimum: 1, maximum: 1000 }
    additionalProperties: false
  output:
    type: object
    properties:
      id: { type: string }
      added:
        type: array
        items: { type: string }
      next: { type: string }
    required: [id, added, next]
    additionalProperties: false
stopRefineLoop:
  input:
    type: object
    properties:
      reason: { type: string, minLength: 1, maxLength: 4000 }
      cancelled: { type: boolean }
    required: [reason]
    additionalProperties: false
  output:
    type: object
    properties:
      status: { type: string, enum: [met, max, budget, no-change, diminishing, blocked, cancelled] }
      report: { type: string }
      next: { type: string }
    required: [status, report, next]
    additionalProperties: false
restoreIteration:
  input:
    type: object
    properties:
      iteration: { type: integer, minimum: 0 }
      start: { type: boolean }
      undo: { type: boolean }
      state: { type: string, minLength: 1 }
      loopId: { type: string }
    additionalProperties: false
  output:
    type: object
    properties:
      iteration: { type: [number, "null"] }
      replaced: { type: string }
      leftAlone:
        type: array
        items: { type: string }
      folder: { type: string }
      changedCount: { type: number }
      changed:
        type: array
        items:
          type: object
          properties:
            path: { type: string }
            change: { type: string, enum: [added, modified, deleted, renamed] }
            from: { type: string }
          required: [path, change]
          additionalProperties: false
    required: [iteration, replaced, leftAlone, changedCount, changed]
    additionalProperties: false
listLoops:
  input: { type: object, properties: {}, additionalProperties: false }
  output:
    type: object
    properties:
      loops:
        type: array
        items:
          type: object
          properties:
            id: { type: string }
            schedule: { type: [string, "null"] }
            prompt: { type: string }
            created_at: { type: [string, "null"] }
            last_run_at: { type: [string, "null"] }
            state: { type: string, enum: [active, quiet, deleted, expired] }
            iterations: { type: number }
          required: [id, schedule, prompt, created_at, last_run_at, state, iterations]
          additionalProperties: false
      notes:
        type: array
        items: { type: string }
    required: [loops, notes]
    additionalProperties: false
classifyArc:
  input:
    type: object
    properties:
      cronId: { type: string, minLength: 1 }
      range: { type: string, minLength: 1 }
      match: { type: string, minLength: 1 }
      author: { type: string, minLength: 1 }
      files:
        type: array
        items: { type: string, minLength: 1 }
      commitMessages:
        type: array
        items: { type: string }
    additionalProperties: false
  output:
    type: object
    properties:
      arc_type: { type: string, enum: [DOCTRINAL, BUG-FIXING, MIXED] }
      counts:
        type: object
        propertyNames: { type: string, enum: [DOCTRINAL, BUG-FIXING, META, OTHER] }
        additionalProperties: { type: number }
        required: [DOCTRINAL, BUG-FIXING, META, OTHER]
      rationale: { type: string }
    required: [arc_type, counts, rationale]
    additionalProperties: false
computeIterationMetrics:
  input:
    type: object
    properties:
      cronId: { type: string, minLength: 1 }
      range: { type: string, minLength: 1 }
      match: { type: string, minLength: 1 }
      author: { type: string, minLength: 1 }
      metric: { type: string, minLength: 1 }
      maximize: { type: boolean }
      before: { type: number }
    additionalProperties: false
  output:
    type: object
    properties:
      id: { type: string }
      totals:
        type: object
        properties:
          iterations: { type: number }
          loc_added: { type: [number, "null"] }
          loc_removed: { type: [number, "null"] }
          loc_unknown_iterations: { type: number }
          duration_s: { type: [number, "null"] }
          tokens:
            anyOf:
              - type: object
                properties:
                  input: { type: number }
                  output: { type: number }
                  cache_write: { type: number }
                  cache_read: { type: number }
                  total: { type: number }
                required: [input, output, cache_write, cache_read, total]
                additionalProperties: false
              - { type: "null" }
          cost_usd: { type: [number, "null"] }
          cost_per_day_usd: { type: [number, "null"] }
          tokens_per_day: { type: [number, "null"] }
          unpriced_models:
            type: array
            items: { type: string }
        required:
          [
            iterations,
            loc_added,
            loc_removed,
            loc_unknown_iterations,
            duration_s,
            tokens,
            cost_usd,
            cost_per_day_usd,
            tokens_per_day,
            unpriced_models,
          ]
        additionalProperties: false
      metric:
        type: object
        properties:
          name: { type: string }
          source: { type: string }
          direction: { type: string, enum: [minimize, maximize] }
          first: { type: number }
          best: { type: number }
          best_iteration: { type: number }
          since_best: { type: number }
          runs: { type: number }
          crashed: { type: number }
          kept: { type: number }
          keep_rate: { type: number }
          keep_basis: { type: string, enum: [marked, new-best] }
        required:
          [name, source, direction, first, best, best_iteration, since_best, runs, crashed, kept, keep_rate, keep_basis]
        additionalProperties: false
      notes:
        type: array
        items: { type: string }
      iterations:
        type: array
        items:
          type: object
          properties:
            iteration: { type: number }
            status: { type: string, enum: [finished, running, failed, interrupted] }
            started_at: { type: string }
            task_count: { type: [number, "null"] }
            files_created: { type: [number, "null"] }
            loc_added: { type: [number, "null"] }
            loc_removed: { type: [number, "null"] }
            loc_delta: { type: [number, "null"] }
            loc_effective: { type: [number, "null"] }
            tools_used:
              anyOf:
                - type: array
                  items: { type: string }
                - { type: "null" }
            duration_s: { type: [number, "null"] }
            new_findings: { type: [number, "null"] }
            findings_patched: { type: [number, "null"] }
            backlog: { type: [number, "null"] }
            tokens:
              anyOf:
                - type: object
                  properties:
                    input: { type: number }
                    output: { type: number }
                    cache_write: { type: number }
                    cache_read: { type: number }
                    total: { type: number }
                  required: [input, output, cache_write, cache_read, total]
                  additionalProperties: false
                - { type: "null" }
            cost_usd: { type: [number, "null"] }
            commits:
              type: array
              items: { type: string }
            subject: { type: string }
            finding_sources:
              type: array
              items:
                type: object
                properties:
                  kind: { type: string, enum: [level, fixed] }
                  value: { type: number }
                  validator: { type: string }
                  from: { type: string, enum: [command, summary, commit] }
                  quote: { type: string }
                required: [kind, value, validator, from, quote]
                additionalProperties: false
          required:
            [
              iteration,
              status,
              started_at,
              task_count,
              files_created,
              loc_added,
              loc_removed,
              loc_delta,
              loc_effective,
              tools_used,
              duration_s,
              new_findings,
              findings_patched,
              backlog,
              tokens,
              cost_usd,
              commits,
              finding_sources,
            ]
          additionalProperties: false
      next_before: { type: [number, "null"] }
    required: [id, totals, notes, iterations, next_before]
    additionalProperties: false
detectSaturation:
  input:
    type: object
    properties:
      arc_type: { type: string, enum: [DOCTRINAL, BUG-FIXING, MIXED] }
      iterations:
        type: array
        items:
          type: object
          properties:
            iteration:
              anyOf:
                - { type: number, minimum: 0 }
                - { type: "null" }
            status: { type: string, enum: [finished, running, failed, interrupted] }
            files_created:
              anyOf:
                - { type: number, minimum: 0 }
                - { type: "null" }
            loc_added:
              anyOf:
                - { type: number, minimum: 0 }
                - { type: "null" }
            loc_removed:
              anyOf:
                - { type: number, minimum: 0 }
                - { type: "null" }
            loc_delta: { type: [number, "null"] }
            loc_effective:
              anyOf:
                - { type: number, minimum: 0 }
                - { type: "null" }
            new_findings:
              anyOf:
                - { type: number, minimum: 0 }
                - { type: "null" }
            findings_patched:
              anyOf:
                - { type: number, minimum: 0 }
                - { type: "null" }
            backlog:
              anyOf:
                - { type: number, minimum: 0 }
                - { type: "null" }
            started_at: {}
            task_count: {}
            tools_used: {}
            duration_s: {}
            tokens: {}
            cost_usd: {}
            commits: {}
            subject: {}
            finding_sources: {}
          additionalProperties: false
      validator_rotated: { type: boolean }
    required: [arc_type, iterations]
    additionalProperties: false
  output:
    type: object
    properties:
      verdict: { type: string, enum: [still-runway, converging, saturated, idle] }
      recommendation: { type: string, enum: [keep-cron, lengthen-interval, rotate-validator, delete-cron] }
      rationale: { type: string }
    required: [verdict, recommendation, rationale]
    additionalProperties: false
auditCronArc:
  input:
    type: object
    properties:
      cronId: { type: string, minLength: 1 }
      range: { type: string, minLength: 1 }
      match: { type: string, minLength: 1 }
      author: { type: string, minLength: 1 }
      metric: { type: string, minLength: 1 }
      maximize: { type: boolean }
      arguments: { type: string }
    additionalProperties: false
  output:
    type: object
    properties:
      id: { type: string }
      loop:
        anyOf:
          - type: object
            properties:
              id: { type: string }
              schedule: { type: [string, "null"] }
              prompt: { type: string }
              created_at: { type: [string, "null"] }
              last_run_at: { type: [string, "null"] }
              state: { type: string, enum: [active, quiet, deleted, expired] }
              iterations: { type: number }
            required: [id, schedule, prompt, created_at, last_run_at, state, iterations]
            additionalProperties: false
          - { type: "null" }
      arc_type: { type: string, enum: [DOCTRINAL, BUG-FIXING, MIXED] }
      counts:
        type: object
        propertyNames: { type: string, enum: [DOCTRINAL, BUG-FIXING, META, OTHER] }
        additionalProperties: { type: number }
        required: [DOCTRINAL, BUG-FIXING, META, OTHER]
      arc_type_rationale: { type: string }
      verdict: { type: string, enum: [still-runway, converging, saturated, idle] }
      recommendation: { type: string, enum: [keep-cron, lengthen-interval, rotate-validator, delete-cron] }
      rationale: { type: string }
      metric:
        type: object
        properties:
          name: { type: string }
          source: { type: string }
          direction: { type: string, enum: [minimize, maximize] }
          first: { type: number }
          best: { type: number }
          best_iteration: { type: number }
          since_best: { type: number }
          runs: { type: number }
          crashed: { type: number }
          kept: { type: number }
          keep_rate: { type: number }
          keep_basis: { type: string, enum: [marked, new-best] }
        required:
          [name, source, direction, first, best, best_iteration, since_best, runs, crashed, kept, keep_rate, keep_basis]
        additionalProperties: false
      ended: { type: boolean }
      advice: { type: string }
      new_schedule: { type: [string, "null"] }
      signals:
        type: array
        items:
          type: object
          properties:
            kind:
              {
                type: string,
                enum:
                  [
                    idle-streak,
                    spent-since-saturation,
                    rework,
                    oscillation,
                    slow-decay,
                    repeated-error,
                    schedule-mismatch,
                    tokens-per-line,
                  ],
              }
            value: { type: number }
            message: { type: string }
          required: [kind, value, message]
          additionalProperties: false
      totals:
        type: object
        properties:
          iterations: { type: number }
          loc_added: { type: [number, "null"] }
          loc_removed: { type: [number, "null"] }
          loc_unknown_iterations: { type: number }
          duration_s: { type: [number, "null"] }
          tokens:
            anyOf:
              - type: object
                properties:
                  input: { type: number }
                  output: { type: number }
                  cache_write: { type: number }
                  cache_read: { type: number }
                  total: { type: number }
                required: [input, output, cache_write, cache_read, total]
                additionalProperties: false
              - { type: "null" }
          cost_usd: { type: [number, "null"] }
          cost_per_day_usd: { type: [number, "null"] }
          tokens_per_day: { type: [number, "null"] }
          unpriced_models:
            type: array
            items: { type: string }
        required:
          [
            iterations,
            loc_added,
            loc_removed,
            loc_unknown_iterations,
            duration_s,
            tokens,
            cost_usd,
            cost_per_day_usd,
            tokens_per_day,
            unpriced_models,
          ]
        additionalProperties: false
      notes:
        type: array
        items: { type: string }
      report: { type: string }
      iterations:
        type: array
        items:
          type: object
          properties:
            iteration: { type: number }
            status: { type: string, enum: [finished, running, failed, interrupted] }
            started_at: { type: string }
            task_count: { type: [number, "null"] }
            files_created: { type: [number, "null"] }
            loc_added: { type: [number, "null"] }
            loc_removed: { type: [number, "null"] }
            loc_delta: { type: [number, "null"] }
            loc_effective: { type: [number, "null"] }
            tools_used:
              anyOf:
                - type: array
                  items: { type: string }
                - { type: "null" }
            duration_s: { type: [number, "null"] }
            new_findings: { type: [number, "null"] }
            findings_patched: { type: [number, "null"] }
            backlog: { type: [number, "null"] }
            tokens:
              anyOf:
                - type: object
                  properties:
                    input: { type: number }
                    output: { type: number }
                    cache_write: { type: number }
                    cache_read: { type: number }
                    total: { type: number }
                  required: [input, output, cache_write, cache_read, total]
                  additionalProperties: false
                - { type: "null" }
            cost_usd: { type: [number, "null"] }
            commits:
              type: array
              items: { type: string }
            subject: { type: string }
            finding_sources:
              type: array
              items:
                type: object
                properties:
                  kind: { type: string, enum: [level, fixed] }
                  value: { type: number }
                  validator: { type: string }
                  from: { type: string, enum: [command, summary, commit] }
                  quote: { type: string }
                required: [kind, value, validator, from, quote]
                additionalProperties: false
          required:
            [
              iteration,
              status,
              started_at,
              task_count,
              files_created,
              loc_added,
              loc_removed,
              loc_delta,
              loc_effective,
              tools_used,
              duration_s,
              new_findings,
              findings_patched,
              backlog,
              tokens,
              cost_usd,
              commits,
              finding_sources,
            ]
          additionalProperties: false
      next_before: { type: [number, "null"] }
    required:
      [
        id,
        loop,
        arc_type,
        counts,
        arc_type_rationale,
        verdict,
        recommendation,
        rationale,
        ended,
        advice,
        new_schedule,
        signals,
        totals,
        notes,
        report,
        iterations,
        next_before,
      ]
    additionalProperties: false
auditSessions:
  input:
    type: object
    properties:
      id: { type: string, minLength: 1 }
      since: { type: string, minLength: 1 }
      from: { type: string, minLength: 1 }
      offset: { type: integer, minimum: 0 }
    additionalProperties: false
  output:
    type: object
    properties:
      source: { type: string }
      head: { type: [string, "null"] }
      totals:
        type: object
        properties:
          sessions: { type: integer }
          tokens: { type: [number, "null"] }
          cost_usd: { type: [number, "null"] }
          active_seconds: { type: [number, "null"] }
          lines_written: { type: [number, "null"] }
          lines_surviving: { type: [number, "null"] }
          claims:
            type: object
            propertyNames: { type: string, enum: [contradicted, stale, partial, unbacked, unknown, backed] }
            additionalProperties: { type: integer }
            required: [contradicted, stale, partial, unbacked, unknown, backed]
        required: [sessions, tokens, cost_usd, active_seconds, lines_written, lines_surviving, claims]
        additionalProperties: false
      sessions:
        type: array
        items:
          type: object
          properties:
            id: { type: string }
            transcript: { type: string }
            task: { type: [string, "null"] }
            cwd: { type: [string, "null"] }
            branch: { type: [string, "null"] }
            models:
              type: array
              items: { type: string }
            started_at: { type: [string, "null"] }
            ended_at: { type: [string, "null"] }
            active_seconds: { type: [number, "null"] }
            tokens:
              anyOf:
                - type: object
                  properties:
                    input: { type: integer }
                    output: { type: integer }
                    cache_write: { type: integer }
                    cache_read: { type: integer }
                    total: { type: integer }
                  required: [input, output, cache_write, cache_read, total]
                  additionalProperties: false
                - { type: "null" }
            cost_usd: { type: [number, "null"] }
            lines_written: { type: [number, "null"] }
            lines_surviving: { type: [number, "null"] }
            unmeasured_edits: { type: integer }
            claims:
              type: array
              items:
                type: object
                properties:
                  text: { type: string }
                  kind: { type: string, enum: [tests, build, types, lint] }
                  verdict: { type: string, enum: [contradicted, stale, partial, unbacked, unknown, backed] }
                  reason: { type: string }
                  at: { type: [string, "null"] }
                  run:
                    anyOf:
                      - type: object
                        properties:
                          command: { type: string }
                          output: { type: string }
                          at: { type: [string, "null"] }
                        required: [command, output, at]
                        additionalProperties: false
                      - { type: "null" }
                required: [text, kind, verdict, reason, at, run]
                additionalProperties: false
            test_changes:
              type: array
              items:
                type: object
                properties:
                  change: { type: string, enum: [skipped, deleted] }
                  file: { type: string }
                  test: { type: [string, "null"] }
                required: [change, file, test]
                additionalProperties: false
            repeated_errors:
              type: array
              items:
                type: object
                properties:
                  text: { type: string }
                  count: { type: integer }
                  cost_usd: { type: [number, "null"] }
                required: [text, count, cost_usd]
                additionalProperties: false
          required:
            [
              id,
              transcript,
              task,
              cwd,
              branch,
              models,
              started_at,
              ended_at,
              active_seconds,
              tokens,
              cost_usd,
              lines_written,
              lines_surviving,
              unmeasured_edits,
              claims,
              test_changes,
              repeated_errors,
            ]
          additionalProperties: false
      next_offset: { type: integer }
      notes:
        type: array
        items: { type: string }
    required: [source, head, totals, sessions, notes]
    additionalProperties: false
startAudit:
  input:
    type: object
    properties:
      arguments: { default: "", type: string }
      path: { type: string }
    additionalProperties: false
  output:
    type: object
    properties:
      phase: { type: [number, "null"] }
      name: { type: string }
      skipped:
        type: array
        items: { type: string }
      guidance: { type: string }
      method: { type: string }
      facts:
        type: object
        propertyNames: { type: string }
        additionalProperties: {}
      next: { type: string }
      conclusion_schema:
        type: object
        propertyNames: { type: string }
        additionalProperties: {}
      reports:
        type: object
        propertyNames: { type: string }
        additionalProperties: { type: string }
      final_message: { type: string }
      warnings:
        type: array
        items: { type: string }
      root: { type: string }
      mode: { type: string, enum: [full, mini] }
      phases:
        type: array
        items:
          type: object
          properties:
            phase: { type: number }
            name: { type: string }
          required: [phase, name]
          additionalProperties: false
      progress_file: { type: string }
      carried:
        type: object
        properties:
          findings: { type: integer }
          files: { type: integer }
        required: [findings, files]
        additionalProperties: false
    required: [phase, guidance, root, mode, phases, progress_file, carried]
    additionalProperties: false
auditStatus:
  input:
    type: object
    properties:
      batch: { type: integer, minimum: 1 }
      findingId: { type: string }
      findingIds:
        minItems: 1
        maxItems: 10
        type: array
        items: { type: string }
      findingsFrom: { type: integer, minimum: 0 }
      path: { type: string }
    additionalProperties: false
  output:
    type: object
    properties:
      phase: { type: [number, "null"] }
      name: { type: string }
      skipped:
        type: array
        items: { type: string }
      guidance: { type: string }
      method: { type: string }
      facts:
        type: object
        propertyNames: { type: string }
        additionalProperties: {}
      next: { type: string }
      conclusion_schema:
        type: object
        propertyNames: { type: string }
        additionalProperties: {}
      reports:
        type: object
        propertyNames: { type: string }
        additionalProperties: { type: string }
      final_message: { type: string }
      warnings:
        type: array
        items: { type: string }
      root: { type: string }
    required: [phase, guidance, root]
    additionalProperties: false
completePhase:
  input:
    type: object
    properties:
      phase: { type: number }
      conclusion:
        default: {}
        type: object
        propertyNames: { type: string }
        additionalProperties: {}
      path: { type: string }
    required: [phase]
    additionalProperties: false
  output:
    type: object
    properties:
      phase: { type: [number, "null"] }
      name: { type: string }
      skipped:
        type: array
        items: { type: string }
      guidance: { type: string }
      method: { type: string }
      facts:
        type: object
        propertyNames: { type: string }
        additionalProperties: {}
      next: { type: string }
      conclusion_schema:
        type: object
        propertyNames: { type: string }
        additionalProperties: {}
      reports:
        type: object
        propertyNames: { type: string }
        additionalProperties: { type: string }
      final_message: { type: string }
      warnings:
        type: array
        items: { type: string }
    required: [phase, guidance]
    additionalProperties: false
surveyProject:
  input:
    type: object
    properties:
      path: { type: string }
    additionalProperties: false
  output:
    type: object
    properties:
      project_name: { type: string }
      project_type:
        {
          type: string,
          enum: [web_frontend, backend_api, cli_tool, library_sdk, data_pipeline, game, fullstack, other],
        }
      type_evidence: { type: string }
      total_files: { type: integer, minimum: 0 }
      total_loc: { type: integer, minimum: 0 }
      total_commits: { type: integer, minimum: 0 }
      languages:
        type: array
        items: { type: string }
      lines_by_language:
        type: object
        propertyNames: { type: string }
        additionalProperties: { type: integer, minimum: 0 }
      files_by_role:
        type: object
        propertyNames: { type: string }
        additionalProperties: { type: integer, minimum: 0 }
      spec_documents:
        type: array
        items:
          type: object
          properties:
            file: { type: string }
            kind: { type: string, enum: [spec, readme, docs] }
            lines: { type: integer, minimum: 0 }
          required: [file, kind, lines]
          additionalProperties: false
      start_commands:
        type: array
        items:
          type: object
          properties:
            command: { type: string }
            cwd: { type: string }
            source: { type: string }
          required: [command, cwd, source]
          additionalProperties: false
      test_commands:
        type: array
        items:
          type: object
          properties:
            command: { type: string }
            cwd: { type: string }
            source: { type: string }
          required: [command, cwd, source]
          additionalProperties: false
      has_dependencies: { type: boolean }
      contributors:
        type: object
        properties:
          inferred_count: { type: integer, minimum: 0 }
          inference_evidence:
            type: array
            items: { type: string }
          inference_confidence: { type: string, enum: [high, medium, low] }
          parallel_work_detected: { type: boolean }
          agent_assignments:
            type: array
            items:
              type: object
              properties:
                agent_label: { type: string }
                task_ids:
                  type: array
                  items: { type: string }
                commits:
                  type: array
                  items: { type: string }
                phase: { type: string }
                files_touched:
                  type: array
                  items: { type: string }
                agent_ids:
                  type: array
                  items: { type: string }
                commit_count: { type: integer, minimum: 0 }
                file_count: { type: integer, minimum: 0 }
              required: [agent_label, task_ids, commits, phase]
              additionalProperties: false
        required: [inferred_count, inference_evidence, inference_confidence]
        additionalProperties: false
      estimate:
        type: object
        properties:
          source_files: { type: integer, minimum: 0 }
          batches: { type: integer, minimum: 0 }
          tokens_to_read: { type: integer, minimum: 0 }
          tokens: { type: integer, minimum: 0 }
        required: [source_files, batches, tokens_to_read]
        additionalProperties: false
      skipped_count: { type: integer, minimum: 0 }
      skipped:
        type: array
        items:
          type: object
          properties:
            file: { type: string }
            reason: { type: string }
          required: [file, reason]
          additionalProperties: false
      notes:
        type: array
        items: { type: string }
    required:
      [
        project_name,
        project_type,
        type_evidence,
        total_files,
        total_loc,
        total_commits,
        languages,
        lines_by_language,
        files_by_role,
        spec_documents,
        start_commands,
        test_commands,
        has_dependencies,
        contributors,
        estimate,
        skipped_count,
        skipped,
        notes,
      ]
    additionalProperties: false
analyzeReachability:
  input:
    type: object
    properties:
      entryPoints:
        type: array
        items: { type: string }
      why: { type: string }
      limit: { default: 80, type: integer, minimum: 1 }
      offset: { default: 0, type: integer, minimum: 0 }
      path: { type: string }
    additionalProperties: false
  output:
    type: object
    properties:
      counts:
        type: object
        propertyNames: { type: string }
        additionalProperties: { type: integer, minimum: 0 }
      entry_points:
        type: array
        items: { type: string }
      reachable_files:
        type: array
        items: { type: string }
      orphaned_files:
        type: array
        items: { type: string }
      uncertain_files:
        type: array
        items:
          type: object
          properties:
            file: { type: string }
            reason: { type: string }
          required: [file, reason]
          additionalProperties: false
      not_analysed_files:
        type: array
        items: { type: string }
      unused_symbols:
        type: array
        items:
          type: object
          properties:
            file: { type: string }
            line: { type: integer, minimum: 0 }
            name: { type: string }
            kind: { type: string }
            used_by_tests: { type: boolean }
          required: [file, line, name, kind, used_by_tests]
          additionalProperties: false
      import_cycles:
        type: array
        items:
          type: array
          items: { type: string }
      syntax_errors:
        type: array
        items:
          type: object
          properties:
            file: { type: string }
            line: { type: integer, minimum: 0 }
          required: [file, line]
          additionalProperties: false
      next_offset: { type: integer, minimum: 0 }
      why:
        type: object
        properties:
          file: { type: string }
          status: { type: string, enum: [reachable, orphaned, uncertain, not_analysed] }
          reason: { type: string }
          chain:
            type: array
            items:
              type: object
              properties:
                file: { type: string }
                reason: { type: string }
              required: [file, reason]
              additionalProperties: false
          importers:
            type: array
            items: { type: string }
        required: [file, status, reason, chain, importers]
        additionalProperties: false
    required:
      [
        counts,
        entry_points,
        reachable_files,
        orphaned_files,
        uncertain_files,
        not_analysed_files,
        unused_symbols,
        import_cycles,
        syntax_errors,
      ]
    additionalProperties: false
recordFindings:
  input:
    type: object
    properties:
      findings:
        default: []
        maxItems: 200
        type: array
        items:
          anyOf:
            - type: object
              properties:
                file: { type: string, minLength: 1 }
                line: { type: integer, minimum: 1 }
                quote: { type: string, minLength: 1, maxLength: 2000 }
                kind: { type: string, enum: [bug, smell, ghost_code, spec_drift, security, cross_agent] }
                severity: { type: string, enum: [critical, major, minor] }
                description: { type: string, minLength: 1, maxLength: 2000 }
                fix: { type: string, minLength: 1, maxLength: 1000 }
                repro:
                  type: object
                  properties:
                    probe:
                      oneOf:
                        - type: object
                          properties:
                            kind: { type: string, const: http }
                            feature: { type: string, minLength: 1, maxLength: 120 }
                            expectText: { type: string, minLength: 1 }
                            url: { type: string, minLength: 1 }
                            method: { type: string, enum: [GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS] }
                            headers:
                              type: object
                              propertyNames: { type: string, pattern: "^[\\w-]+$" }
                              additionalProperties: { type: string, pattern: "^[ -~]*$" }
                            body: { type: string }
                            expectStatus: { type: integer, minimum: 100, maximum: 499 }
                          required: [kind, url]
                          additionalProperties: false
                        - type: object
                          properties:
                            kind: { type: string, const: page }
                            feature: { type: string, minLength: 1, maxLength: 120 }
                            expectText: { type: string, minLength: 1 }
                            url: { type: string, minLength: 1 }
                            steps:
                              maxItems: 20
                              type: array
                              items:
                                type: object
                                properties:
                                  action: { type: string, enum: [click, fill, press] }
                                  selector: { type: string, minLength: 1 }
                                  value: { type: string }
                                required: [action, selector]
                                additionalProperties: false
                          required: [kind, url]
                          additionalProperties: false
                        - type: object
                          properties:
                            kind: { type: string, const: command }
                            feature: { type: string, minLength: 1, maxLength: 120 }
                            expectText: { type: string, minLength: 1 }
                            command: { type: string, minLength: 1 }
                            cwd: { default: ., type: string }
                            input: { type: string }
                            expectExit: { type: integer }
                          required: [kind, command]
                          additionalProperties: false
                        - type: object
                          properties:
                            kind: { type: string, const: import }
                            feature: { type: string, minLength: 1, maxLength: 120 }
                            expectText: { type: string, minLength: 1 }
                            script: { type: string, minLength: 1 }
                          required: [kind, script]
                          additionalProperties: false
                    shows: { type: string, minLength: 1, maxLength: 500 }
                    files:
                      type: object
                      propertyNames: { type: string }
                      additionalProperties: { type: string, maxLength: 20000 }
                  required: [probe, shows]
                  additionalProperties: false
                dimension: { type: string }
                symbol: { type: string }
                spec:
                  type: object
                  properties:
                    file: { type: string, minLength: 1 }
                    line: { type: integer, minimum: 1 }
                    quote: { type: string, minLength: 1, maxLength: 2000 }
                  required: [file, line, quote]
                  additionalProperties: false
                absent:
                  maxItems: 20
                  type: array
                  items: { type: string }
                examined:
                  type: array
                  items: { type: string }
                canRecur: { type: boolean }
                frontEnd: { type: boolean }
              required: [file, line, quote, kind, severity, description]
              additionalProperties: false
            - {}
      filesRead:
        default: []
        type: array
        items:
          type: object
          properties:
            file: { type: string }
            purpose: { type: string, minLength: 1 }
          required: [file, purpose]
          additionalProperties: false
      fixed:
        default: []
        type: array
        items:
          type: object
          properties:
            id: { type: string }
            reason: { type: string, minLength: 1, maxLength: 500 }
          required: [id, reason]
          additionalProperties: false
      path: { type: string }
    additionalProperties: false
  output:
    type: object
    properties:
      accepted:
        type: array
        items:
          type: object
          properties:
            index: { type: integer }
            id: { type: string }
            status: { type: string }
            merged: { type: boolean }
          required: [index, id, status]
          additionalProperties: false
      rejected:
        type: array
        items:
          type: object
          properties:
            index: { type: integer }
            reason: { type: string }
          required: [index, reason]
          additionalProperties: false
      not_in_the_read:
        type: array
        items: { type: string }
      not_fixed:
        type: array
        items: { type: string }
      files_read: { type: integer }
      files_total: { type: integer }
      next: { type: string }
      next_batch:
        type: object
        propertyNames: { type: string }
        additionalProperties: {}
    required: [accepted, rejected, files_read, files_total, next]
    additionalProperties: false
judgeFinding:
  input:
    type: object
    properties:
      findingId: { type: string }
      verdict: { type: string, enum: [upheld, refuted] }
      reason: { type: string, minLength: 1, maxLength: 1500 }
      evidence:
        type: object
        properties:
          file: { type: string, minLength: 1 }
          line: { type: integer, minimum: 1 }
          quote: { type: string, minLength: 1, maxLength: 2000 }
        required: [file, line, quote]
        additionalProperties: false
      severity: { type: string, enum: [critical, major, minor] }
      path: { type: string }
    required: [findingId, verdict, reason]
    additionalProperties: false
  output:
    type: object
    properties:
      status: { type: string, enum: [confirmed, quote_checked, refuted] }
      awaiting:
        type: array
        items: { type: string }
      awaiting_major:
        type: array
        items: { type: string }
      next: { type: string }
    required: [status, awaiting, awaiting_major, next]
    additionalProperties: false
scoreAudit:
  input:
    type: object
    properties:
      scores:
        type: object
        propertyNames: { type: string }
        additionalProperties:
          anyOf:
            - type: object
              properties:
                score: { type: number, minimum: 1, maximum: 5 }
                justification: { type: string, minLength: 1, maxLength: 2000 }
                findingIds:
                  default: []
                  type: array
                  items: { type: string }
              required: [score, justification]
              additionalProperties: false
            - { type: number, minimum: 1, maximum: 5 }
      projectType:
        {
          type: string,
          enum: [web_frontend, backend_api, cli_tool, library_sdk, data_pipeline, game, fullstack, other],
        }
      reason: { type: string, minLength: 1 }
      path: { type: string }
    required: [scores]
    additionalProperties: false
  output:
    type: object
    properties:
      project_type:
        {
          type: string,
          enum: [web_frontend, backend_api, cli_tool, library_sdk, data_pipeline, game, fullstack, other],
        }
      weights:
        type: object
        propertyNames: { type: string }
        additionalProperties: { type: number }
      grades:
        type: object
        propertyNames: { type: string }
        additionalProperties: { type: string, enum: [A, A-, B+, B, B-, C+, C, C-, D+, D, D-, F] }
      weighted_total:
        type: object
        properties:
          score: { type: number, minimum: 1, maximum: 5 }
          grade: { type: string, enum: [A, A-, B+, B, B-, C+, C, C-, D+, D, D-, F] }
        required: [score, grade]
        additionalProperties: false
      capped:
        type: array
        items:
          type: object
          properties:
            dimension: { type: string }
            from: { type: number, minimum: 1, maximum: 5 }
            score: { type: number, minimum: 1, maximum: 5 }
            reason: { type: string }
          required: [dimension, from, score, reason]
          additionalProperties: false
      next: { type: string }
    required: [project_type, weights, grades, weighted_total]
    additionalProperties: false
writeAuditReports:
  input:
    type: object
    properties:
      summary: { type: string, minLength: 1, maxLength: 4000 }
      strengths:
        default: []
        maxItems: 10
        type: array
        items: { type: string, minLength: 1 }
      recommendations:
        maxItems: 40
        type: array
        items:
          type: object
          properties:
            description: { type: string, minLength: 1 }
            scope: { type: string, enum: [project, global, both] }
            priority: { type: integer, minimum: 1 }
            effort: { type: string, enum: [trivial, small, medium, large] }
            category:
              {
                type: string,
                enum:
                  [
                    bug_fix,
                    testing,
                    dead_code_removal,
                    doc_fix,
                    refactor,
                    security,
                    performance,
                    process,
                    instruction_quality,
                    coordination,
                    task_templates,
                    agent_defaults,
                    guardrails,
                    observability,
                  ],
              }
            marcus_improvement: { type: string }
            finding_ids:
              type: array
              items: { type: string }
          required: [description, scope]
          additionalProperties: false
      formats:
        default: []
        type: array
        items: { type: string, enum: [html, sarif] }
      path: { type: string }
    required: [summary, recommendations]
    additionalProperties: false
  output:
    type: object
    properties:
      phase: { type: [number, "null"] }
      name: { type: string }
      skipped:
        type: array
        items: { type: string }
      guidance: { type: string }
      method: { type: string }
      facts:
        type: object
        propertyNames: { type: string }
        additionalProperties: {}
      next: { type: string }
      conclusion_schema:
        type: object
        propertyNames: { type: string }
        additionalProperties: {}
      reports:
        type: object
        propertyNames: { type: string }
        additionalProperties: { type: string }
      final_message: { type: string }
      warnings:
        type: array
        items: { type: string }
    required: [phase, guidance]
    additionalProperties: false
verifyReport:
  input:
    type: object
    properties:
      reportPath: { type: string }
      limit: { default: 40, type: integer, minimum: 1 }
      path: { type: string }
    additionalProperties: false
  output:
    type: object
    properties:
      ok: { type: boolean }
      report: { type: string }
      root: { type: string }
      citations: { type: integer }
      quoted: { type: integer }
      ghost_claims: { type: integer }
      problem_count: { type: integer }
      problems:
        type: array
        items:
          type: object
          properties:
            kind: { type: string, enum: [schema, citation, arithmetic, ghost_code] }
            where: { type: string }
            message: { type: string }
          required: [kind, where, message]
          additionalProperties: false
    required: [ok, report, root, citations, quoted, ghost_claims, problem_count, problems]
    additionalProperties: false
compareAudits:
  input:
    type: object
    properties:
      before: { type: string }
      after: { type: string }
      limit: { default: 40, type: integer, minimum: 1 }
      path: { type: string }
    additionalProperties: false
  output:
    type: object
    properties:
      before: { type: string }
      after: { type: string }
      counts:
        type: object
        properties:
          new: { type: integer }
          fixed: { type: integer }
          standing: { type: integer }
          not_rechecked: { type: integer }
          refuted: { type: integer }
        required: [new, fixed, standing, not_rechecked, refuted]
        additionalProperties: false
      new:
        type: array
        items:
          type: object
          properties:
            id: { type: string }
            file: { type: string }
            line: { type: integer }
            kind: { type: string }
            severity: { type: string }
            description: { type: string }
            why: { type: string }
            still_in_tree: { type: boolean }
          required: [file, kind, severity, description]
          additionalProperties: false
      fixed:
        type: array
        items:
          type: object
          properties:
            id: { type: string }
            file: { type: string }
            line: { type: integer }
            kind: { type: string }
            severity: { type: string }
            description: { type: string }
            why: { type: string }
            still_in_tree: { type: boolean }
          required: [file, kind, severity, description]
          additionalProperties: false
      standing:
        type: array
        items:
          type: object
          properties:
            id: { type: string }
            file: { type: string }
            line: { type: integer }
            kind: { type: string }
            severity: { type: string }
            description: { type: string }
            why: { type: string }
            still_in_tree: { type: boolean }
          required: [file, kind, severity, description]
          additionalProperties: false
      not_rechecked:
        type: array
        items:
          type: object
          properties:
            id: { type: string }
            file: { type: string }
            line: { type: integer }
            kind: { type: string }
            severity: { type: string }
            description: { type: string }
            why: { type: string }
            still_in_tree: { type: boolean }
          required: [file, kind, severity, description]
          additionalProperties: false
      refuted:
        type: array
        items:
          type: object
          properties:
            id: { type: string }
            file: { type: string }
            line: { type: integer }
            kind: { type: string }
            severity: { type: string }
            description: { type: string }
            why: { type: string }
            still_in_tree: { type: boolean }
          required: [file, kind, severity, description]
          additionalProperties: false
      score_changes:
        type: array
        items:
          type: object
          properties:
            dimension: { type: string }
            before: { type: number }
            after: { type: number }
            change: { type: number }
          required: [dimension]
          additionalProperties: false
      warnings:
        type: array
        items: { type: string }
    required: [before, after, counts, new, fixed, standing, not_rechecked, refuted, score_changes, warnings]
    additionalProperties: false
runTests:
  input:
    type: object
    properties:
      path: { type: string }
      commands:
        minItems: 1
        maxItems: 20
        type: array
        items:
          type: object
          properties:
            command: { type: string, minLength: 1 }
            cwd: { default: ., type: string }
          required: [command]
          additionalProperties: false
      setup:
        default: []
        maxItems: 10
        type: array
        items:
          type: object
          properties:
            command: { type: string, minLength: 1 }
            cwd: { default: ., type: string }
          required: [command]
          additionalProperties: false
      env:
        default: {}
        type: object
        propertyNames: { type: string, pattern: ^\w+$ }
        additionalProperties: { type: string }
      timeoutSeconds: { default: 600, type: integer, minimum: 1, maximum: 7200 }
    additionalProperties: false
  output:
    type: object
    properties:
      outcome: { type: string, enum: [passed, failed, timed_out, no_tests, blocked] }
      runs:
        type: array
        items:
          type: object
          properties:
            command: { type: string }
            outcome: { type: string, enum: [passed, failed, timed_out, no_tests, blocked] }
            detail: { type: string }
            passed: { type: [integer, "null"] }
            failed: { type: [integer, "null"] }
            skipped: { type: [integer, "null"] }
            duration_seconds: { type: number }
            output: { type: string }
            failures:
              type: array
              items: { type: string }
          required: [command, outcome, detail, passed, failed, skipped, duration_seconds, output]
          additionalProperties: false
      test_cases: { type: integer }
      tests_without_assertion_count: { type: integer }
      tests_without_assertion:
        type: array
        items:
          type: object
          properties:
            file: { type: string }
            line: { type: integer }
            name: { type: string }
          required: [file, line, name]
          additionalProperties: false
      problems:
        type: array
        items: { type: string }
      next: { type: string }
    required: [outcome, runs, test_cases, tests_without_assertion_count, tests_without_assertion, problems, next]
    additionalProperties: false
smokeTest:
  input:
    type: object
    properties:
      path: { type: string }
      projectType:
        {
          type: string,
          enum: [web_frontend, backend_api, cli_tool, library_sdk, data_pipeline, game, fullstack, other],
        }
      setup:
        default: []
        maxItems: 10
        type: array
        items:
          type: object
          properties:
            command: { type: string, minLength: 1 }
            cwd: { default: ., type: string }
          required: [command]
          additionalProperties: false
      start:
        minItems: 1
        maxItems: 5
        type: array
        items:
          type: object
          properties:
            command: { type: string, minLength: 1 }
            cwd: { default: ., type: string }
            kind: { type: string, enum: [frontend, server, static, cli, library, program] }
            env:
              default: {}
              type: object
              propertyNames: { type: string, pattern: ^\w+$ }
              additionalProperties: { type: string }
            ports:
              type: array
              items: { type: integer, minimum: 1, maximum: 65535 }
          required: [command]
          additionalProperties: false
      env:
        default: {}
        type: object
        propertyNames: { type: string, pattern: ^\w+$ }
        additionalProperties: { type: string }
      probes:
        default: []
        maxItems: 40
        type: array
        items:
          oneOf:
            - type: object
              properties:
                kind: { type: string, const: http }
                feature: { type: string, minLength: 1, maxLength: 120 }
                expectText: { type: string, minLength: 1 }
                url: { type: string, minLength: 1 }
                method: { type: string, enum: [GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS] }
                headers:
                  type: object
                  propertyNames: { type: string, pattern: "^[\\w-]+$" }
                  additionalProperties: { type: string, pattern: "^[ -~]*$" }
                body: { type: string }
                expectStatus: { type: integer, minimum: 100, maximum: 499 }
              required: [kind, feature, url]
              additionalProperties: false
            - type: object
              properties:
                kind: { type: string, const: page }
                feature: { type: string, minLength: 1, maxLength: 120 }
                expectText: { type: string, minLength: 1 }
                url: { type: string, minLength: 1 }
                steps:
                  maxItems: 20
                  type: array
                  items:
                    type: object
                    properties:
                      action: { type: string, enum: [click, fill, press] }
                      selector: { type: string, minLength: 1 }
                      value: { type: string }
                    required: [action, selector]
                    additionalProperties: false
              required: [kind, feature, url]
              additionalProperties: false
            - type: object
              properties:
                kind: { type: string, const: command }
                feature: { type: string, minLength: 1, maxLength: 120 }
                expectText: { type: string, minLength: 1 }
                command: { type: string, minLength: 1 }
                cwd: { default: ., type: string }
                input: { type: string }
                expectExit: { type: integer }
              required: [kind, feature, command]
              additionalProperties: false
            - type: object
              properties:
                kind: { type: string, const: import }
                feature: { type: string, minLength: 1, maxLength: 120 }
                expectText: { type: string, minLength: 1 }
                script: { type: string, minLength: 1 }
              required: [kind, feature, script]
              additionalProperties: false
      timeoutSeconds: { default: 90, type: integer, minimum: 1, maximum: 1800 }
    additionalProperties: false
  output:
    type: object
    properties:
      start: { type: string, enum: [started, failed, blocked] }
      app_starts: { type: boolean }
      start_command: { type: string }
      start_errors:
        type: array
        items: { type: string }
      urls:
        type: array
        items: { type: string }
      observations:
        type: array
        items:
          type: object
          properties:
            id: { type: string }
            feature: { type: string }
            probe: { type: string }
            outcome: { type: string, enum: [passed, failed, crashed, inconclusive] }
            detail: { type: string }
            output: { type: string }
            screenshot: { type: string }
            missing:
              type: array
              items: { type: string }
            builtIn: { type: boolean }
          required: [id, feature, probe, outcome, detail, missing, builtIn]
          additionalProperties: false
      allowed_statuses:
        type: object
        propertyNames: { type: string }
        additionalProperties:
          type: array
          items: { type: string }
      missing_dependencies:
        type: array
        items:
          type: object
          properties:
            dependency: { type: string }
            required_by:
              type: array
              items: { type: string }
            documented: { type: boolean }
            observed: { type: boolean }
          required: [dependency, required_by, documented, observed]
          additionalProperties: false
      notes:
        type: array
        items: { type: string }
      next: { type: string }
    required:
      [
        start,
        app_starts,
        start_command,
        start_errors,
        urls,
        observations,
        allowed_statuses,
        missing_dependencies,
        notes,
        next,
      ]
    additionalProperties: false
reproduceFindings:
  input:
    type: object
    properties:
      setup:
        default: []
        maxItems: 10
        type: array
        items:
          type: object
          properties:
            command: { type: string, minLength: 1 }
            cwd: { default: ., type: string }
          required: [command]
          additionalProperties: false
      start:
        minItems: 1
        maxItems: 5
        type: array
        items:
          type: object
          properties:
            command: { type: string, minLength: 1 }
            cwd: { default: ., type: string }
            kind: { type: string, enum: [frontend, server, static, cli, library, program] }
            env:
              default: {}
              type: object
              propertyNames: { type: string, pattern: ^\w+$ }
              additionalProperties: { type: string }
            ports:
              type: array
              items: { type: integer, minimum: 1, maximum: 65535 }
          required: [command]
          additionalProperties: false
      env:
        default: {}
        type: object
        propertyNames: { type: string, pattern: ^\w+$ }
        additionalProperties: { type: string }
      timeoutSeconds: { default: 60, type: integer, minimum: 1, maximum: 1800 }
      ids:
        minItems: 1
        type: array
        items: { type: string }
      probes:
        type: object
        propertyNames: { type: string }
        additionalProperties: {}
      reportPath: { type: string }
      path: { type: string }
    additionalProperties: false
  output:
    type: object
    properties:
      results:
        type: array
        items:
          type: object
          properties:
            outcome: { type: string, enum: [reproduced, refuted, inconclusive] }
            detail: { type: string }
            output: { type: string }
            id: { type: string }
            fixed: { type: boolean }
          required: [outcome, detail, id]
          additionalProperties: false
      next: { type: string }
    required: [results, next]
    additionalProperties: false
profileAuthorship:
  input:
    type: object
    properties:
      path: { type: string }
    additionalProperties: false
  output:
    type: object
    properties:
      assessed: { type: boolean }
      assessment: { type: string }
      divergent_signal_count: { type: integer, minimum: 0, maximum: 10 }
      verdict:
        { type: string, enum: [distinctly_multi_author, mildly_varied, suspiciously_uniform, jarringly_inconsistent] }
      signals:
        type: array
        items:
          type: object
          properties:
            signal_name:
              {
                type: string,
                enum:
                  [
                    naming_conventions,
                    comment_style,
                    error_handling,
                    whitespace_formatting,
                    abstraction_preferences,
                    variable_declarations,
                    control_flow,
                    import_organization,
                    function_structure,
                    defensive_coding,
                  ],
              }
            divergent: { type: boolean }
            compared: { type: boolean }
            compared_in: { type: string }
            gap_points: { type: integer, minimum: 0 }
            furthest_apart:
              type: array
              items: { type: string }
            details:
              type: object
              propertyNames: { type: string }
              additionalProperties: { type: string }
          required: [signal_name, divergent, details]
          additionalProperties: false
      examples:
        type: array
        items:
          type: object
          properties:
            description: { type: string }
            file_a: { type: string }
            line_a: { type: integer, minimum: 0 }
            file_b: { type: string }
            line_b: { type: integer, minimum: 0 }
          additionalProperties: false
      inconsistent_contributors:
        type: array
        items: { type: string }
      warnings:
        type: array
        items: { type: string }
    required: [assessment, divergent_signal_count, verdict, signals]
    additionalProperties: false
analyzeContribution:
  input:
    type: object
    properties:
      path: { type: string }
      entryPoints:
        type: array
        items: { type: string, minLength: 1 }
      offset: { type: integer, minimum: 0 }
    additionalProperties: false
  output:
    type: object
    properties:
      verdict: { type: string, enum: [balanced, lopsided, single_author_product, complementary] }
      verdict_detail: { type: string }
      entry_points:
        type: array
        items: { type: string }
      reachable_lines_total: { type: integer, minimum: 0 }
      orphaned_lines_total: { type: integer, minimum: 0 }
      not_analysed_lines_total: { type: integer, minimum: 0 }
      blamed_lines_total: { type: integer, minimum: 0 }
      effective_basis: { type: string, enum: [reachable_lines, product_lines] }
      multi_agency_effective: { type: boolean }
      agent_assistance:
        type: object
        properties:
          agents:
            type: array
            items: { type: string }
          commit_count: { type: integer, minimum: 0 }
          commits_total: { type: integer, minimum: 0 }
          blamed_lines: { type: integer, minimum: 0 }
          blame_pct: { type: number, minimum: 0, maximum: 100 }
          summary: { type: string }
        required: [agents, commit_count, commits_total, blamed_lines, blame_pct, summary]
        additionalProperties: false
      agent_contributions:
        type: array
        items:
          type: object
          properties:
            agent_label: { type: string }
            effective_pct: { type: number, minimum: 0, maximum: 100 }
            activity_pct: { type: number, minimum: 0, maximum: 100 }
            blame_pct: { type: number, minimum: 0, maximum: 100 }
            reachable_lines: { type: integer, minimum: 0 }
            orphaned_lines: { type: integer, minimum: 0 }
            not_analysed_lines: { type: integer, minimum: 0 }
            blamed_lines: { type: integer, minimum: 0 }
            rewritten_by_others: { type: integer, minimum: 0 }
            assessment: { type: string }
            contribution_categories:
              type: object
              properties:
                product_code_pct: { type: number, minimum: 0, maximum: 100 }
                test_code_pct: { type: number, minimum: 0, maximum: 100 }
                infrastructure_pct: { type: number, minimum: 0, maximum: 100 }
                documentation_pct: { type: number, minimum: 0, maximum: 100 }
              additionalProperties: false
          required: [agent_label, effective_pct, activity_pct, blame_pct]
          additionalProperties: false
      set_apart:
        type: array
        items:
          type: object
          properties:
            label: { type: string }
            reason: { type: string, enum: [bot, orchestrator, merges] }
            commit_count: { type: integer, minimum: 0 }
            blamed_lines: { type: integer, minimum: 0 }
          required: [label, reason, commit_count, blamed_lines]
          additionalProperties: false
      warnings:
        type: array
        items: { type: string }
      contributor_count: { type: integer, minimum: 0 }
      entry_point_count: { type: integer, minimum: 0 }
      next_offset: { type: integer, minimum: 0 }
    required:
      [
        verdict,
        entry_points,
        reachable_lines_total,
        orphaned_lines_total,
        agent_contributions,
        contributor_count,
        entry_point_count,
      ]
    additionalProperties: false
collectProcessEvidence:
  input:
    type: object
    properties:
      path: { type: string }
      show: { type: string }
      fromLine: { default: 1, type: integer, minimum: 1 }
    additionalProperties: false
  output:
    type: object
    properties:
      evidence_sources:
        type: object
        properties:
          marcus_api:
            type: object
            properties:
              available: { type: boolean }
              unavailable_reason: { type: string }
              tasks_retrieved: { type: integer, minimum: 0 }
              timeline_events_total: { type: integer, minimum: 0 }
            additionalProperties: false
          marcus_databases:
            type: object
            properties:
              available: { type: boolean }
              unavailable_reason: { type: string }
              tasks_retrieved: { type: integer, minimum: 0 }
            additionalProperties: false
          tmux_logs:
            type: object
            properties:
              available: { type: boolean }
              unavailable_reason: { type: string }
              panes_captured: { type: integer, minimum: 0 }
              panes_skipped: { type: integer, minimum: 0 }
            additionalProperties: false
        additionalProperties: false
      notes:
        type: array
        items: { type: string }
      panes_captured:
        type: array
        items:
          type: object
          properties:
            pane_id: { type: string }
            agent_label: { type: string }
            role: { type: string }
            captured: { type: boolean }
            skip_reason: { type: string }
            title: { type: string }
            log_lines: { type: integer, minimum: 0 }
            task_ids:
              type: array
              items: { type: string }
          required: [pane_id, agent_label, role, captured]
          additionalProperties: false
      process_findings:
        type: array
        items:
          type: object
          properties:
            id: { type: string }
            agent_label: { type: string }
            description: { type: string }
            signal_type:
              {
                type: string,
                enum:
                  [
                    error_encountered,
                    retry_workaround,
                    time_sink,
                    instruction_reference,
                    spec_confusion,
                    ignored_instruction,
                    copy_paste_artifact,
                    tool_misuse,
                  ],
              }
            pane_id: { type: string }
            approx_log_line: { type: integer, minimum: 0 }
            commit: { type: string }
            timestamp: { type: string }
            severity: { type: string, enum: [info, warning, error] }
            occurrences: { type: integer, minimum: 0 }
            affected_dimension: { type: string }
          required: [agent_label, description, signal_type]
          additionalProperties: false
      api_log_discrepancies:
        type: array
        items:
          type: object
          properties:
            id: { type: string }
            kind: { type: string }
            agent_label: { type: string }
            task_id: { type: string }
            api_says: { type: string }
            log_shows: { type: string }
            finding: { type: string }
            severity: { type: string, enum: [info, warning, error] }
            pane_id: { type: string }
            log_line: { type: integer, minimum: 0 }
          additionalProperties: false
      totals:
        type: object
        properties:
          panes: { type: integer }
          tasks: { type: integer }
          signals: { type: integer }
          discrepancies: { type: integer }
        required: [panes, tasks, signals, discrepancies]
        additionalProperties: false
      page:
        type: object
        properties:
          text: { type: string }
          lines_total: { type: integer }
          next_line: { type: integer }
        required: [text, lines_total]
        additionalProperties: false
      next: { type: string }
    required: [next]
    additionalProperties: false
interviewAgent:
  input:
    type: object
    properties:
      path: { type: string }
      pane: { type: string }
      questions:
        default: []
        maxItems: 5
        type: array
        items:
          type: object
          properties:
            question: { type: string, maxLength: 600 }
            file: { type: string }
            line: { type: integer, minimum: 1 }
            commit: { type: string }
            logLine: { type: integer, minimum: 1 }
            quote: { type: string }
          required: [question]
          additionalProperties: false
      waitSeconds: { default: 120, type: number, minimum: 1, maximum: 120 }
    required: [pane]
    additionalProperties: false
  output:
    type: object
    properties:
      status: { type: string, enum: [completed, unavailable, unresponsive] }
      response: { type: string }
      reason: { type: string }
      next: { type: string }
    required: [status, next]
    additionalProperties: false
analyzeCoordination:
  input:
    type: object
    properties:
      path: { type: string }
      kanbanDb: { type: string, minLength: 1 }
      projectId: { type: string, minLength: 1 }
      limit: { default: 30, type: integer, minimum: 1 }
    additionalProperties: false
  output:
    type: object
    properties:
      score: { type: number, minimum: 0, maximum: 5 }
      grade: { type: string }
      justification: { type: string }
      lowest_score_because: { type: string }
      source: { type: string, enum: [kanban_db, inferred_from_logs] }
      tasks_total: { type: integer, minimum: 0 }
      tasks_completed: { type: integer, minimum: 0 }
      agents_available: { type: integer, minimum: 0 }
      agents_productive: { type: integer, minimum: 0 }
      dag_shape: { type: string, enum: [linear_chain, diamond, wide_fan_out, balanced_tree, unknown] }
      critical_path_length: { type: integer, minimum: 0 }
      critical_path:
        type: array
        items: { type: string }
      max_parallel_width: { type: integer, minimum: 0 }
      max_theoretical_parallelism: { type: integer, minimum: 0 }
      actual_parallel_tasks: { type: integer, minimum: 0 }
      total_task_minutes: { type: number }
      critical_path_minutes: { type: number }
      wall_clock_minutes: { type: number }
      time_wasted_minutes: { type: number }
      theoretical_speedup: { type: number }
      actual_speedup: { type: number }
      agent_utilization:
        type: array
        items:
          type: object
          properties:
            agent_id: { type: string }
            tasks_completed: { type: integer, minimum: 0 }
            active_minutes: { type: number }
            idle_minutes: { type: number }
            idle_reason: { type: string }
            idle_minutes_by_reason:
              type: object
              propertyNames: { type: string }
              additionalProperties: { type: number }
          additionalProperties: false
      coordination_failures:
        type: array
        items:
          type: object
          properties:
            root_cause: { type: string }
            failure: { type: string }
            evidence: { type: string }
            duration_minutes: { type: number }
            fixable: { type: boolean }
            can_recur: { type: boolean }
          required: [root_cause]
          additionalProperties: false
      tasks:
        type: array
        items:
          type: object
          properties:
            task_id: { type: string }
            name: { type: string }
            status: { type: string }
            timing_source: { type: string, enum: [task_outcomes, progress_comments, logs, none] }
            on_critical_path: { type: boolean }
            agent_id: { type: string }
            started_at: { type: string }
            ended_at: { type: string }
            minutes: { type: number }
          required: [task_id, name, status, timing_source, on_critical_path]
          additionalProperties: false
      notes:
        type: array
        items: { type: string }
    additionalProperties: false
persistQualityAssessment:
  input:
    type: object
    properties:
      path: { type: string }
      reportPath: { type: string, minLength: 1 }
    required: [reportPath]
    additionalProperties: false
  output:
    type: object
    properties:
      persisted: { type: boolean }
      reason: { type: string }
      database: { type: string }
      key: { type: string }
    required: [persisted]
    additionalProperties: false
startLearn:
  input:
    type: object
    properties:
      arguments: { type: string }
    required: [arguments]
    additionalProperties: false
  output:
    type: object
    properties:
      mode: { type: string, enum: [understand, transform, translate] }
      locked:
        type: object
        properties:
          targets: { type: string }
          run: { type: string }
          root: { type: string }
          files: { type: number }
          folders: { type: number }
          excluded:
            type: array
            items:
              type: object
              properties:
                source_path: { type: string }
                reason: { type: string }
              required: [source_path, reason]
              additionalProperties: false
          excludedCount: { type: number }
          estimate:
            type: object
            properties:
              files: { type: number }
              folders: { type: number }
              tokens: { type: number }
              usd: { type: number }
              minutes: { type: number }
              workers: { type: number }
              routes:
                type: object
                propertyNames: { type: string }
                additionalProperties: { type: number }
            required: [files, folders, tokens, minutes, workers, routes]
            additionalProperties: false
          otherRuns:
            type: array
            items:
              type: object
              properties:
                targets: { type: string }
                run: { type: string }
                root: { type: string }
                files: { type: number }
                folders: { type: number }
                excluded:
                  type: array
                  items:
                    type: object
                    properties:
                      source_path: { type: string }
                      reason: { type: string }
                    required: [source_path, reason]
                    additionalProperties: false
                excludedCount: { type: number }
                estimate:
                  type: object
                  properties:
                    files: { type: number }
                    folders: { type: number }
                    tokens: { type: number }
                    usd: { type: number }
                    minutes: { type: number }
                    workers: { type: number }
                    routes:
                      type: object
                      propertyNames: { type: string }
                      additionalProperties: { type: number }
                  required: [files, folders, tokens, minutes, workers, routes]
                  additionalProperties: false
              required: [run, root, files, folders, excluded, excludedCount, estimate]
              additionalProperties: false
        required: [run, root, files, folders, excluded, excludedCount, estimate]
        additionalProperties: false
      warnings:
        type: array
        items: { type: string }
      agents:
        type: array
        items:
          type: object
          properties:
            subagent_type: { type: string, enum: [stoa:learn-worker, stoa:learn-master] }
            description: { type: string }
            prompt: { type: string }
            model: { type: string }
            run_in_background: { type: boolean, const: false }
          required: [subagent_type, description, prompt, run_in_background]
          additionalProperties: false
      next: { type: string }
    required: [mode, warnings, next]
    additionalProperties: false
proposeSubset:
  input:
    type: object
    properties:
      query: { type: string, minLength: 1, maxLength: 1000 }
      limit: { default: 40, type: integer, minimum: 1, maximum: 150 }
    required: [query]
    additionalProperties: false
  output:
    type: object
    properties:
      candidates:
        type: array
        items:
          type: object
          properties:
            source_path: { type: string }
            matched_signal: { type: string }
            confidence: { type: number }
          required: [source_path, matched_signal, confidence]
          additionalProperties: false
      total: { type: number }
    required: [candidates, total]
    additionalProperties: false
lockManifest:
  input:
    type: object
    properties:
      mode: { default: understand, type: string, enum: [understand, transform, translate] }
      scope:
        default: []
        type: array
        items: { type: string }
      subset:
        type: object
        properties:
          query: { type: string, minLength: 1, maxLength: 1000 }
          rationale: { default: "", type: string }
          files:
            minItems: 1
            type: array
            items:
              type: object
              properties:
                source_path: { type: string, minLength: 1 }
                decision: { default: include, type: string, enum: [include, context_only, exclude] }
                reason: { default: "", type: string }
              required: [source_path]
              additionalProperties: false
        required: [query, files]
        additionalProperties: false
      routePolicy:
        { type: string, enum: [auto, high_reasoning, standard, cheap_translation, uncommon_translation, custom] }
      targetLanguage: { type: string, minLength: 1, maxLength: 200 }
      contract:
        type: object
        propertyNames: { type: string }
        additionalProperties: {}
        properties:
          source:
            {
              type: string,
              minLength: 1,
              maxLength: 8000,
              description: "transform: What must stay true of the sources.",
            }
          target:
            {
              type: string,
              minLength: 1,
              maxLength: 8000,
              description: "transform: What to make: the language version, libraries, module system, and how errors are expressed.",
            }
          sourceRoot:
            {
              description: "transform: A leading folder that targets leave out. translate: The leading folder that is dropped from each path.",
              type: string,
              minLength: 1,
            }
          outputRoot:
            {
              description: "transform: The folder of all targets, outside the scope. translate: In place of targetPattern: a folder that mirrors the source root. By default Docs/learn/<language>.",
              type: string,
              minLength: 1,
            }
          mappings:
            maxItems: 10000
            type: array
            items:
              type: object
              properties:
                mapping:
                  {
                    description: "generated_support adds files, such as package.json, to the one source that it names.",
                    type: string,
                    enum: [one_to_one, one_to_many, many_to_one, generated_support],
                  }
                source: { type: string, minLength: 1, description: A glob of sources. }
                targets:
                  description: Paths from the output root, which may use {dir} {name} {Name} {kebab-name} {snake_name} {ext}.
                  minItems: 1
                  maxItems: 50
                  type: array
                  items: { type: string }
              required: [mapping, source, targets]
              additionalProperties: false
            description: "transform: Only the exceptions, since other code goes one to one. The first rule that matches holds."
          commands:
            description: "transform: The build and the tests. They run from the project's root and must exit 0."
            maxItems: 100
            type: array
            items: { type: string, minLength: 1, maxLength: 2000 }
          commandMinutes:
            {
              description: "transform: The time limit of one command.",
              type: number,
              exclusiveMinimum: 0,
              maximum: 240,
            }
          keep:
            description: "transform: Globs, from the output root, of files there that need no source."
            maxItems: 100
            type: array
            items: { type: string }
          skipParse:
            description: "transform: Globs, from the output root, of targets that are not to be parsed."
            maxItems: 100
            type: array
            items: { type: string }
          cases:
            description: "transform: After the commands, each input is given to both sides. Exit status and standard output must agree."
            maxItems: 200
            type: array
            items:
              type: object
              properties:
                source:
                  {
                    type: string,
                    minLength: 1,
                    maxLength: 2000,
                    description: "Runs the source. It reads one input on standard input, and prints the answer.",
                  }
                target: { type: string, minLength: 1, maxLength: 2000, description: Does the same with the targets. }
                inputs: { type: string, minLength: 1, description: A glob of input files. }
                tolerance:
                  description: How far two numbers in the output may differ. A lone number is absolute.
                  anyOf:
                    - { type: number, minimum: 0 }
                    - type: object
                      properties:
                        absolute: { type: number, minimum: 0 }
                        relative: { type: number, minimum: 0 }
                      additionalProperties: false
                seconds:
                  {
                    description: "The target's time for one input. By default 30, or more if the source is slow.",
                    type: number,
                    exclusiveMinimum: 0,
                  }
              required: [source, target, inputs]
              additionalProperties: false
          site:
            {
              description: "translate: Take sourceRoot and targetPattern from the project's Docusaurus, Starlight, VitePress, MkDocs or Hugo site.",
              type: boolean,
            }
          targetPattern:
            {
              description: "translate: Where each page goes, with @lang, @path (from the source root) and @stem (that without its extension): docs/@stem.@lang.md.",
              type: string,
              minLength: 1,
            }
          code:
            {
              description: "translate: exact: code blocks are copied. loose: the same blocks in the same languages; comments may be translated.",
              type: string,
              enum: [exact, loose],
            }
          links:
            {
              description: "translate: exact: the source's address, or its target rebased. localized: also /en/ to /fr/, en.host to fr.host.",
              type: string,
              enum: [exact, localized],
            }
          glossary:
            {
              description: "translate: A TSV file with the columns term and translation. An empty translation keeps the term.",
              type: string,
              minLength: 1,
            }
          ledger:
            {
              description: "translate: The team's own TSV file of deliberate changes, or a folder of them.",
              type: string,
              minLength: 1,
            }
          failOn:
            {
              description: "translate: What keeps an existing translation from being adopted; by default an error.",
              type: string,
              enum: [error, warning],
            }
          baseline:
            {
              description: "translate: Known problems of existing translations, from check-translation --write-baseline.",
              type: string,
              minLength: 1,
            }
      targetWords: { type: integer, minimum: 100, maximum: 20000 }
      parentLease:
        anyOf:
          - { type: string, minLength: 1 }
          - type: object
            propertyNames: { type: string }
            additionalProperties: {}
    additionalProperties: false
  output:
    type: object
    properties:
      targets: { type: string }
      run: { type: string }
      root: { type: string }
      files: { type: number }
      folders: { type: number }
      excluded:
        type: array
        items:
          type: object
          properties:
            source_path: { type: string }
            reason: { type: string }
          required: [source_path, reason]
          additionalProperties: false
      excludedCount: { type: number }
      estimate:
        type: object
        properties:
          files: { type: number }
          folders: { type: number }
          tokens: { type: number }
          usd: { type: number }
          minutes: { type: number }
          workers: { type: number }
          routes:
            type: object
            propertyNames: { type: string }
            additionalProperties: { type: number }
        required: [files, folders, tokens, minutes, workers, routes]
        additionalProperties: false
      otherRuns:
        type: array
        items:
          type: object
          properties:
            targets: { type: string }
            run: { type: string }
            root: { type: string }
            files: { type: number }
            folders: { type: number }
            excluded:
              type: array
              items:
                type: object
                properties:
                  source_path: { type: string }
                  reason: { type: string }
                required: [source_path, reason]
                additionalProperties: false
            excludedCount: { type: number }
            estimate:
              type: object
              properties:
                files: { type: number }
                folders: { type: number }
                tokens: { type: number }
                usd: { type: number }
                minutes: { type: number }
                workers: { type: number }
                routes:
                  type: object
                  propertyNames: { type: string }
                  additionalProperties: { type: number }
              required: [files, folders, tokens, minutes, workers, routes]
              additionalProperties: false
          required: [run, root, files, folders, excluded, excludedCount, estimate]
          additionalProperties: false
      subsetId: { type: string }
      warnings:
        type: array
        items: { type: string }
      agents:
        type: array
        items:
          type: object
          properties:
            subagent_type: { type: string, enum: [stoa:learn-worker, stoa:learn-master] }
            description: { type: string }
            prompt: { type: string }
            model: { type: string }
            run_in_background: { type: boolean, const: false }
          required: [subagent_type, description, prompt, run_in_background]
          additionalProperties: false
      next: { type: string }
    required: [run, root, files, folders, excluded, excludedCount, estimate, subsetId, warnings]
    additionalProperties: false
nextLearnRound:
  input:
    type: object
    properties:
      ended:
        default: []
        type: array
        items: { type: string }
      together: { default: false, type: boolean }
    additionalProperties: false
  output:
    type: object
    properties:
      directive: { type: string, enum: [work, review, hold, stop] }
      agents:
        type: array
        items:
          type: object
          properties:
            subagent_type: { type: string, enum: [stoa:learn-worker, stoa:learn-master] }
            description: { type: string }
            prompt: { type: string }
            model: { type: string }
            run_in_background: { type: boolean, const: false }
          required: [subagent_type, description, prompt, run_in_background]
          additionalProperties: false
      progress: { type: string }
      report: { type: string }
      next: { type: string }
    required: [directive, agents, progress, next]
    additionalProperties: false
claimWork:
  input:
    type: object
    properties:
      worker: { type: string, minLength: 1, maxLength: 200 }
      limit: { type: integer, minimum: 1, maximum: 1000 }
      route: { type: string, enum: [high_reasoning, standard, cheap_translation, uncommon_translation, custom] }
      run: { type: string }
    required: [worker]
    additionalProperties: false
  output:
    type: object
    properties:
      items:
        type: array
        items:
          type: object
          properties:
            source_id: { type: string }
            source_path: { type: string }
            source_hash: { type: string }
            target_artifact: { type: string }
            kind: { type: string, enum: [file, folder, chunk] }
            brief: { type: string }
          required: [source_id, source_path, source_hash, target_artifact, kind, brief]
          additionalProperties: false
      instructions: { type: string }
      route: { type: string, enum: [high_reasoning, standard, cheap_translation, uncommon_translation, custom] }
      model: { type: string }
      expiresAt: { type: string }
      held:
        type: array
        items: { type: string }
      stale:
        type: array
        items: { type: string }
      next: { type: string }
    required: [items, held, stale]
    additionalProperties: false
submitWork:
  input:
    type: object
    properties:
      worker: { type: string, minLength: 1, maxLength: 200 }
      sourceId: { type: string, minLength: 1 }
      run: { type: string }
    required: [worker, sourceId]
    additionalProperties: false
  output:
    type: object
    properties:
      mark: { type: string, enum: ["[ ]", "[_]", "[x]"] }
      problems:
        type: array
        items:
          type: object
          properties:
            kind: { type: string }
            message: { type: string }
            path: { type: string }
            line: { type: number }
          required: [kind, message]
          additionalProperties: false
      next: { type: string }
    required: [mark, problems, next]
    additionalProperties: false
listReviews:
  input:
    type: object
    properties:
      sourceIds:
        maxItems: 100
        type: array
        items: { type: string }
      limit: { type: integer, minimum: 1, maximum: 100 }
      master: { type: string }
      run: { type: string }
    additionalProperties: false
  output:
    type: object
    properties:
      items:
        type: array
        items:
          type: object
          properties:
            source_id: { type: string }
            source_path: { type: string }
            artifacts:
              type: array
              items: { type: string }
            brief: { type: string }
            edited: { type: boolean }
          required: [source_id, source_path, artifacts, edited]
          additionalProperties: false
      waiting: { type: number }
      instructions: { type: string }
      next: { type: string }
    required: [items, waiting, instructions]
    additionalProperties: false
reviewWork:
  input:
    type: object
    properties:
      sourceId: { type: string, minLength: 1 }
      accept: { type: boolean }
      reason: { type: string, maxLength: 4000 }
      follow: { type: boolean }
      run: { type: string }
    required: [sourceId, accept]
    additionalProperties: false
  output:
    type: object
    properties:
      mark: { type: string, enum: ["[ ]", "[_]", "[x]"] }
      problems:
        type: array
        items:
          type: object
          properties:
            kind: { type: string }
            message: { type: string }
            path: { type: string }
            line: { type: number }
          required: [kind, message]
          additionalProperties: false
      parked: { type: boolean }
      next: { type: string }
    required: [mark, problems, parked]
    additionalProperties: false
learnStatus:
  input:
    type: object
    properties:
      run: { type: string }
    additionalProperties: false
  output:
    type: object
    properties:
      run: { type: string }
      root: { type: string }
      mode: { type: string, enum: [understand, transform, translate] }
      open: { type: number }
      provisional: { type: number }
      accepted: { type: number }
      stale: { type: number }
      parked: { type: number }
      claimed: { type: number }
      files:
        type: object
        properties:
          open: { type: number }
          provisional: { type: number }
          accepted: { type: number }
          stale: { type: number }
        required: [open, provisional, accepted, stale]
        additionalProperties: false
      folders:
        type: object
        properties:
          open: { type: number }
          provisional: { type: number }
          accepted: { type: number }
          stale: { type: number }
        required: [open, provisional, accepted, stale]
        additionalProperties: false
      complete: { type: boolean }
      problems:
        type: array
        items:
          type: object
          properties:
            kind: { type: string }
            message: { type: string }
            path: { type: string }
            line: { type: number }
          required: [kind, message]
          additionalProperties: false
      problemCount: { type: number }
      summary:
        type: array
        items: { type: string }
    required:
      [
        run,
        root,
        mode,
        open,
        provisional,
        accepted,
        stale,
        parked,
        claimed,
        files,
        folders,
        complete,
        problems,
        problemCount,
      ]
    additionalProperties: false
searchNotes:
  input:
    type: object
    properties:
      query: { type: string, minLength: 1, maxLength: 1000 }
      limit: { default: 6, type: integer, minimum: 1, maximum: 20 }
    required: [query]
    additionalProperties: false
  output:
    type: object
    properties:
      passages:
        type: array
        items:
          type: object
          properties:
            source_path: { type: string }
            note: { type: string }
            line: { type: number }
            heading: { type: string }
            text: { type: string }
            accepted: { type: boolean }
            stale: { type: boolean }
            staleBecause: { type: string }
          required: [source_path, note, line, heading, text, accepted, stale]
          additionalProperties: false
      notes: { type: number }
      unwritten: { type: number }
    required: [passages, notes, unwritten]
    additionalProperties: false
refreshManifest:
  input:
    type: object
    properties:
      run: { type: string }
      retryParked: { type: boolean }
    additionalProperties: false
  output:
    type: object
    properties:
      targets: { type: string }
      run: { type: string }
      root: { type: string }
      files: { type: number }
      folders: { type: number }
      excluded:
        type: array
        items:
          type: object
          properties:
            source_path: { type: string }
            reason: { type: string }
          required: [source_path, reason]
          additionalProperties: false
      excludedCount: { type: number }
      estimate:
        type: object
        properties:
          files: { type: number }
          folders: { type: number }
          tokens: { type: number }
          usd: { type: number }
          minutes: { type: number }
          workers: { type: number }
          routes:
            type: object
            propertyNames: { type: string }
            additionalProperties: { type: number }
        required: [files, folders, tokens, minutes, workers, routes]
        additionalProperties: false
      otherRuns:
        type: array
        items:
          type: object
          properties:
            targets: { type: string }
            run: { type: string }
            root: { type: string }
            files: { type: number }
            folders: { type: number }
            excluded:
              type: array
              items:
                type: object
                properties:
                  source_path: { type: string }
                  reason: { type: string }
                required: [source_path, reason]
                additionalProperties: false
            excludedCount: { type: number }
            estimate:
              type: object
              properties:
                files: { type: number }
                folders: { type: number }
                tokens: { type: number }
                usd: { type: number }
                minutes: { type: number }
                workers: { type: number }
                routes:
                  type: object
                  propertyNames: { type: string }
                  additionalProperties: { type: number }
              required: [files, folders, tokens, minutes, workers, routes]
              additionalProperties: false
          required: [run, root, files, folders, excluded, excludedCount, estimate]
          additionalProperties: false
      added:
        type: object
        properties:
          count: { type: number }
          paths:
            type: array
            items: { type: string }
        required: [count, paths]
        additionalProperties: false
      changed:
        type: object
        properties:
          count: { type: number }
          paths:
            type: array
            items: { type: string }
        required: [count, paths]
        additionalProperties: false
      renamed:
        type: object
        properties:
          count: { type: number }
          paths:
            type: array
            items: { type: string }
        required: [count, paths]
        additionalProperties: false
      retired:
        type: object
        properties:
          count: { type: number }
          paths:
            type: array
            items: { type: string }
        required: [count, paths]
        additionalProperties: false
      edited:
        type: object
        properties:
          count: { type: number }
          paths:
            type: array
            items: { type: string }
        required: [count, paths]
        additionalProperties: false
      outdated:
        type: object
        properties:
          count: { type: number }
          paths:
            type: array
            items: { type: string }
        required: [count, paths]
        additionalProperties: false
      lost:
        type: object
        properties:
          count: { type: number }
          paths:
            type: array
            items: { type: string }
        required: [count, paths]
        additionalProperties: false
      received:
        type: object
        properties:
          count: { type: number }
          paths:
            type: array
            items: { type: string }
        required: [count, paths]
        additionalProperties: false
    required:
      [
        run,
        root,
        files,
        folders,
        excluded,
        excludedCount,
        estimate,
        added,
        changed,
        renamed,
        retired,
        edited,
        outdated,
        lost,
        received,
      ]
    additionalProperties: false
scheduleLearn:
  input:
    type: object
    properties:
      via: { default: cron, type: string, enum: [cron, loop, ci] }
      every: { type: string }
      workers: { type: integer, minimum: 1, maximum: 64 }
      budget:
        type: array
        items: { type: string }
      totalBudget:
        type: array
        items: { type: string }
      envFrom: { type: string }
      shards: { type: integer, minimum: 1, maximum: 256 }
      dryRun: { type: boolean }
      remove: { type: boolean }
      run: { type: string }
    additionalProperties: false
  output:
    type: object
    properties:
      run: { type: string }
      changed: { type: boolean }
      text: { type: string }
      next: { type: string }
    required: [run, changed, next]
    additionalProperties: false
cleanupLearn:
  input:
    type: object
    properties:
      run: { type: string }
    additionalProperties: false
  output:
    type: object
    properties:
      root: { type: string }
      files: { type: number }
      folders: { type: number }
      summary:
        type: array
        items: { type: string }
      report: { type: string }
    required: [root, files, folders, report]
    additionalProperties: false
validateTranslation:
  input:
    type: object
    properties:
      source: { type: string, minLength: 1 }
      target: { type: string, minLength: 1 }
      to: { type: string, minLength: 1 }
      code: { default: exact, type: string, enum: [exact, loose] }
      links: { default: exact, type: string, enum: [exact, localized] }
      glossary: { type: string, minLength: 1 }
      ledger: { type: string, minLength: 1 }
      allowMissing: { type: boolean }
      failOn: { type: string, enum: [error, warning] }
      baseline: { type: string, minLength: 1 }
      cursor: { default: 0, type: integer, minimum: 0 }
    required: [source, target]
    additionalProperties: false
  output:
    type: object
    properties:
      ok: { type: boolean }
      files: { type: number }
      passed: { type: number }
      missing: { type: number }
      excused: { type: number }
      known: { type: number }
      staleBaseline: { type: string }
      problemCount: { type: number }
      problems:
        type: array
        items:
          type: object
          properties:
            kind:
              {
                type: string,
                enum:
                  [
                    source,
                    file,
                    syntax,
                    front-matter,
                    heading,
                    section,
                    anchor,
                    link,
                    image,
                    code,
                    inline-code,
                    emphasis,
                    table,
                    list,
                    admonition,
                    html,
                    passage,
                    untranslated,
                    truncated,
                    glossary,
                    ledger,
                  ],
              }
            severity: { type: string, enum: [error, warning] }
            path: { type: string }
            line: { type: number }
            message: { type: string }
            sourceLine: { type: number }
            section: { type: string }
          required: [kind, severity, path, line, message]
          additionalProperties: false
      cursor: { type: number }
    required: [ok, files, passed, missing, excused, known, problemCount, problems]
    additionalProperties: false
runContractCommands:
  input:
    type: object
    properties:
      commands:
        type: array
        items: { type: string }
      run: { type: string }
    required: [commands]
    additionalProperties: false
  output:
    type: object
    properties:
      open: { type: number }
      results:
        type: array
        items:
          type: object
          properties:
            command: { type: string }
            passed: { type: boolean }
            exitCode: { type: [number, "null"] }
            inputs: { type: number }
            compared:
              type: object
              propertyNames: { type: string }
              additionalProperties:
                type: array
                items: { type: string }
            programs:
              type: array
              items: { type: string }
            problem: { type: string, enum: [case_mismatch, case_unusable] }
            failure: { type: string }
          required: [command, passed, exitCode]
          additionalProperties: false
      sentBack:
        type: array
        items: { type: string }
    required: [open, results, sentBack]
    additionalProperties: false
recordLooperLog:
  input:
    type: object
    properties:
      grain: { type: string, enum: [micro, skill, composition, scaffold, tool, task] }
      target_object:
        type: object
        properties:
          kind: { type: string, minLength: 1, maxLength: 2000 }
          ref: { type: string, minLength: 1, maxLength: 2000 }
          desired_movement: { type: string, minLength: 1, maxLength: 2000 }
        required: [kind, ref, desired_movement]
        additionalProperties: false
      instrument_object:
        type: object
        properties:
          kind: { type: string, minLength: 1, maxLength: 2000 }
          ref: { type: string, minLength: 1, maxLength: 2000 }
          intended_role: { type: string, minLength: 1, maxLength: 2000 }
          observed_effect: { type: string, enum: [helped, neutral, blocked, wasted, under-validated, over-complicated] }
          change_authority: { default: evidence_only, type: string, enum: [evidence_only, backlog_candidate] }
        required: [kind, ref, intended_role, observed_effect]
        additionalProperties: false
      target_feedback: { type: string, minLength: 1, maxLength: 2000 }
      instrument_feedback: { type: string, minLength: 1, maxLength: 2000 }
      outcome: { type: string, minLength: 1, maxLength: 2000 }
    required: [grain, target_object, instrument_object, target_feedback, instrument_feedback, outcome]
    additionalProperties: false
  output:
    type: object
    properties:
      log_id: { type: string }
      path: { type: string }
    required: [log_id, path]
    additionalProperties: false
proposePolicyChange:
  input:
    type: object
    properties:
      log_refs:
        minItems: 1
        maxItems: 50
        type: array
        items: { type: string, minLength: 1, maxLength: 2000 }
      setting:
        {
          type: string,
          enum:
            [
              workers,
              claimMinutes,
              escalateAfter,
              parkAfter,
              chunkKiB,
              models.high_reasoning,
              models.standard,
              models.cheap_translation,
              models.uncommon_translation,
              models.custom,
              models.master,
            ],
        }
      value: { type: [number, string] }
      evidence:
        minItems: 1
        maxItems: 50
        type: array
        items: { type: string, minLength: 1, maxLength: 2000 }
      roi:
        type: object
        properties:
          benefit: { type: number, minimum: 0 }
          cost: { type: number, exclusiveMinimum: 0 }
          unit: { type: string, minLength: 1, maxLength: 2000 }
        required: [benefit, cost, unit]
        additionalProperties: false
      pareto_gate:
        type: object
        properties:
          improves:
            minItems: 1
            maxItems: 50
            type: array
            items: { type: string, minLength: 1, maxLength: 2000 }
          must_not_worsen:
            minItems: 1
            maxItems: 50
            type: array
            items: { type: string, minLength: 1, maxLength: 2000 }
          measured_by:
            minItems: 1
            maxItems: 50
            type: array
            items: { type: string, minLength: 1, maxLength: 2000 }
        required: [improves, must_not_worsen, measured_by]
        additionalProperties: false
      rollback: { type: string, minLength: 1, maxLength: 2000 }
    required: [log_refs, setting, value, evidence, roi, pareto_gate, rollback]
    additionalProperties: false
  output:
    type: object
    properties:
      change_id: { type: string }
      mark: { type: string, enum: ["[ ]", "[_]", "[x]"] }
      roi: { type: number }
      problems:
        type: array
        items:
          type: object
          properties:
            kind: { type: string }
            message: { type: string }
            path: { type: string }
            line: { type: number }
          required: [kind, message]
          additionalProperties: false
    required: [mark, problems]
    additionalProperties: false
reviewPolicyChange:
  input:
    type: object
    properties:
      change_id: { type: string }
      verdict: { type: string, enum: [accept, reject, rollback] }
      reason: { type: string, maxLength: 2000 }
    required: [change_id, verdict]
    additionalProperties: false
  output:
    type: object
    properties:
      mark: { type: string, enum: ["[ ]", "[_]", "[x]"] }
      status: { type: string }
      setting: { type: string }
      problems:
        type: array
        items:
          type: object
          properties:
            kind: { type: string }
            message: { type: string }
            path: { type: string }
            line: { type: number }
          required: [kind, message]
          additionalProperties: false
    required: [mark, status, setting, problems]
    additionalProperties: false
readFailureState:
  input: { type: object, properties: {}, additionalProperties: false }
  output:
    type: object
    properties:
      state:
        anyOf:
          - type: object
            propertyNames: { type: string }
            additionalProperties: {}
          - { type: "null" }
      path: { type: string }
      context: { type: string }
      next: { type: string }
      report: { type: string }
      workflows:
        type: array
        items:
          type: object
          properties:
            id: { type: string }
            skill: { type: string }
            story: { type: string }
            phase_name: { type: string }
            path: { type: string }
            owner: { type: string, enum: [this session, another session, nobody] }
            paused: { type: [string, "null"] }
          required: [id, skill, story, phase_name, path, owner, paused]
          additionalProperties: false
      problems:
        type: array
        items: { type: string }
    required: [state, workflows, problems]
    additionalProperties: false
writeFailureState:
  input:
    type: object
    properties:
      skill: { type: string, minLength: 1 }
      status: { type: string }
      phase: { type: [string, number] }
      phase_name: { type: string }
      started_at:
        {
          type: string,
          format: date-time,
          pattern: "^(?:(?:\\d\\d[2468][048]|\\d\\d[13579][26]|\\d\\d0[48]|[02468][048]00|[13579][26]00)-02-29|\\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\\d|30)|(?:02)-(?:0[1-9]|1\\d|2[0-8])))T(?:(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(?:\\.\\d+)?(?:Z|([+-](?:[01]\\d|2[0-3]):[0-5]\\d)))$",
        }
      story: { type: string }
      branch: { type: string }
      next_action: { type: string }
      autonomous: { type: boolean }
      files_modified:
        type: array
        items: { type: string }
      context: { type: string }
    additionalProperties: false
  output:
    type: object
    properties:
      path: { type: string }
      warnings:
        type: array
        items: { type: string }
    required: [path, warnings]
    additionalProperties: false
clearFailureState:
  input:
    type: object
    properties:
      id: { type: string }
    additionalProperties: false
  output:
    type: object
    properties:
      cleared: { type: boolean }
      report: { type: string }
    required: [cleared, report]
    additionalProperties: false
resumeWorkflow:
  input:
    type: object
    properties:
      id: { type: string }
    additionalProperties: false
  output:
    type: object
    properties:
      id: { type: string }
      skill: { type: string }
      story: { type: string }
      phase_name: { type: string }
      next_action: { type: string }
      warnings:
        type: array
        items: { type: string }
      next: { type: string }
    required: [id, skill, story, phase_name, next_action, warnings, next]
    additionalProperties: false
pauseWorkflow:
  input:
    type: object
    properties:
      reason: { type: string }
    additionalProperties: false
  output:
    type: object
    properties:
      paused: { type: boolean }
      next: { type: string }
    required: [paused, next]
    additionalProperties: false
status:
  input: { type: object, properties: {}, additionalProperties: false }
  output:
    type: object
    properties:
      workflows:
        type: array
        items:
          type: object
          properties:
            id: { type: string }
            kind: { type: string }
            state: { type: string, enum: [running, waiting, finished] }
            task: { type: string }
            worktree: { type: string }
            progress: { type: string }
            done: { type: number }
            total: { type: number }
            tokens: { type: [number, "null"] }
            cost_usd: { type: [number, "null"] }
            next: { type: [string, "null"] }
            report: { type: string }
            updated_at: { type: string }
          required: [id, kind, state, task, worktree, progress, tokens, cost_usd, next, updated_at]
          additionalProperties: false
      problems:
        type: array
        items: { type: string }
      report: { type: string }
    required: [workflows, problems, report]
    additionalProperties: false
awaitJob:
  input:
    type: object
    properties:
      jobId: { type: string }
    additionalProperties: false
  output: { type: object, properties: {}, additionalProperties: {} }
stoa:
  input:
    type: object
    properties:
      --version: { type: boolean }
      -V: { type: boolean }
    required: []
stoa status:
  input:
    type: object
    properties:
      --json: { type: boolean }
      --watch: { type: boolean }
      --html: { type: string }
      --line: { type: boolean }
    required: []
stoa refine:
  input: { type: object, properties: {}, required: [] }
stoa refine run:
  input:
    type: object
    properties:
      argument 1:
        anyOf:
          - { type: string }
          - type: array
            items: { type: string }
      --until: { type: [string, boolean] }
      --minimize: { type: [string, boolean] }
      --maximize: { type: [string, boolean] }
      --pattern: { type: [string, boolean] }
      --time: { type: boolean }
      --repeats: { type: [string, boolean] }
      --min-gain: { type: [string, boolean] }
      --worktree: { type: boolean }
      --branch: { type: [string, boolean] }
      --parallel: { type: [string, boolean] }
      --max: { type: [string, boolean] }
      --autonomous: { type: boolean }
      --patience: { type: [string, boolean] }
      --budget: { type: [string, boolean] }
      --may-edit: { type: [string, boolean] }
      --protect: { type: [string, boolean] }
      --no-verify: { type: boolean }
      --allow: { type: [string, boolean] }
      --model: { type: [string, boolean] }
      --continue: { type: boolean }
      --note: { type: [string, boolean] }
      --id: { type: [string, boolean] }
      --json: { type: boolean }
    required: []
stoa refine steer:
  input:
    type: object
    properties:
      argument 1:
        anyOf:
          - { type: string }
          - type: array
            items: { type: string }
      --note: { type: [string, boolean] }
      --until: { type: [string, boolean] }
      --budget: { type: [string, boolean] }
      --max: { type: [string, boolean] }
      --id: { type: [string, boolean] }
      --json: { type: boolean }
    required: []
stoa refine status:
  input:
    type: object
    properties:
      --id: { type: string }
      --json: { type: boolean }
    required: []
stoa refine report:
  input:
    type: object
    properties:
      --id: { type: string }
      --json: { type: boolean }
      --html: { type: [string, boolean] }
    required: []
stoa refine diff:
  input:
    type: object
    properties:
      argument 1: { type: string }
      --id: { type: string }
      --json: { type: boolean }
    required: []
stoa refine restore:
  input:
    type: object
    properties:
      argument 1: { type: string }
      --id: { type: string }
      --json: { type: boolean }
      --undo: { type: boolean }
      --list: { type: boolean }
      --state: { type: string }
    required: []
stoa refine cancel:
  input:
    type: object
    properties:
      --id: { type: string }
      --json: { type: boolean }
    required: []
stoa sessions:
  input:
    type: object
    properties:
      argument 1: { type: string }
      --since: { type: string }
      --from: { type: string }
      --all: { type: boolean }
      --json: { type: boolean }
      --html: { type: string }
    required: []
stoa arc:
  input:
    type: object
    properties:
      --cron-id: { type: string }
      --range: { type: string }
      --match: { type: string }
      --author: { type: string }
      --metric: { type: string }
      --maximize: { type: boolean }
      --list: { type: boolean }
      --all: { type: boolean }
      --sources: { type: boolean }
      --json: { type: boolean }
      --html: { type: string }
    required: []
stoa audit:
  input: { type: object, properties: {}, required: [] }
stoa audit survey:
  input:
    type: object
    properties:
      argument 1: { type: string, default: . }
      --why: { type: string }
      --entry: { type: string }
      --all: { type: boolean }
      --json: { type: boolean }
    required: []
stoa audit verify:
  input:
    type: object
    properties:
      argument 1: { type: string }
      --path: { type: string }
      --json: { type: boolean }
    required: []
stoa audit compare:
  input:
    type: object
    properties:
      argument 1: { type: string }
      argument 2: { type: string }
      --path: { type: string }
      --json: { type: boolean }
    required: []
stoa audit render:
  input:
    type: object
    properties:
      argument 1: { type: string }
      --format: { type: string, enum: [md, html, sarif, index] }
      --output: { type: string }
      -o: { type: string }
    required: []
stoa audit schema:
  input: { type: object, properties: {}, required: [] }
stoa audit gate:
  input:
    type: object
    properties:
      argument 1: { type: string }
      --fail-on: { type: string, enum: [critical, major, minor] }
      --new-since: { type: string }
      --path: { type: string }
      --json: { type: boolean }
    required: [--fail-on]
stoa audit dismiss:
  input:
    type: object
    properties:
      argument 1: { type: string }
      --reason: { type: string }
      --until: { type: string }
      --path: { type: string }
    required: [argument 1, --reason]
stoa audit reproduce:
  input:
    type: object
    properties:
      argument 1:
        anyOf:
          - { type: string }
          - type: array
            items: { type: string }
      --report: { type: string }
      --path: { type: string }
      --list: { type: boolean }
      --allow: { type: boolean }
    required: []
stoa audit contribution:
  input:
    type: object
    properties:
      argument 1: { type: string, default: . }
      --entry: { type: string }
      --all: { type: boolean }
      --json: { type: boolean }
    required: []
stoa audit coordination:
  input:
    type: object
    properties:
      argument 1: { type: string, default: . }
      --kanban-db: { type: string }
      --project-id: { type: string }
      --all: { type: boolean }
      --json: { type: boolean }
    required: []
stoa learn:
  input: { type: object, properties: {}, required: [] }
stoa learn init:
  input:
    type: object
    properties:
      argument 1:
        anyOf:
          - { type: string }
          - type: array
            items: { type: string }
      --to: { type: string }
      --site: { type: boolean }
      --fail-on: { type: string, enum: [error, warning] }
      --baseline: { type: string }
      --route: { type: string, enum: [auto, high_reasoning, standard, cheap_translation, uncommon_translation, custom] }
      --query: { type: string }
      --top: { type: string }
      --contract: { type: string }
      --words: { type: string }
      --parent-lease: { type: string }
      --json: { type: boolean }
    required: []
stoa learn refresh:
  input:
    type: object
    properties:
      --run: { type: string }
      --retry-parked: { type: boolean }
      --json: { type: boolean }
    required: []
stoa learn cleanup:
  input:
    type: object
    properties:
      --run: { type: string }
      --json: { type: boolean }
    required: []
stoa learn status:
  input:
    type: object
    properties:
      --run: { type: string }
      --check: { type: boolean }
      --json: { type: boolean }
    required: []
stoa learn review:
  input:
    type: object
    properties:
      argument 1:
        anyOf:
          - { type: string }
          - type: array
            items: { type: string }
      --accept: { type: boolean }
      --reject: { type: string }
      --run: { type: string }
      --json: { type: boolean }
    required: []
stoa learn tick:
  input:
    type: object
    properties:
      --run: { type: string }
      --workers: { type: string }
      --budget: { type: string }
      --total-budget: { type: string }
      --runner: { type: string }
      --env-from: { type: string }
      --dry-run: { type: boolean }
      --json: { type: boolean }
    required: []
stoa learn work:
  input:
    type: object
    properties:
      --run: { type: string }
      --workers: { type: string }
      --budget: { type: string }
      --total-budget: { type: string }
      --runner: { type: string }
      --env-from: { type: string }
      --dry-run: { type: boolean }
      --json: { type: boolean }
      --shard: { type: string }
    required: []
stoa learn schedule:
  input:
    type: object
    properties:
      --via: { type: string, enum: [cron, loop, ci], default: cron }
      --every: { type: string }
      --shards: { type: string }
      --remove: { type: boolean }
      --run: { type: string }
      --workers: { type: string }
      --budget: { type: string }
      --total-budget: { type: string }
      --runner: { type: string }
      --env-from: { type: string }
      --dry-run: { type: boolean }
      --json: { type: boolean }
    required: []
stoa learn verify:
  input:
    type: object
    properties:
      --permit: { type: boolean }
      --run: { type: string }
      --json: { type: boolean }
    required: []
stoa learn rollback:
  input:
    type: object
    properties:
      --keep-targets: { type: boolean }
      --run: { type: string }
      --json: { type: boolean }
    required: []
stoa learn lease:
  input:
    type: object
    properties:
      --run: { type: string }
      --json: { type: boolean }
    required: []
stoa learn adopt:
  input:
    type: object
    properties:
      --review-minutes: { type: string }
      --run: { type: string }
      --json: { type: boolean }
    required: []
stoa learn log:
  input:
    type: object
    properties:
      --json: { type: boolean }
    required: []
stoa learn policy:
  input:
    type: object
    properties:
      --accept: { type: string }
      --reject: { type: string }
      --rollback: { type: string }
      --reason: { type: string }
      --json: { type: boolean }
    required: []
stoa learn check-translation:
  input:
    type: object
    properties:
      argument 1: { type: string }
      argument 2: { type: string }
      --to: { type: string }
      --code: { type: string, enum: [exact, loose], default: exact }
      --links: { type: string, enum: [exact, localized], default: exact }
      --glossary: { type: string }
      --ledger: { type: string }
      --allow-missing: { type: boolean }
      --fail-on: { type: string, enum: [error, warning], default: warning }
      --baseline: { type: string }
      --write-baseline: { type: string }
      --github: { type: boolean }
      --json: { type: boolean }
    required: [argument 1, argument 2]
stoa learn site:
  input:
    type: object
    properties:
      --run: { type: string }
      --out: { type: string }
      --source-url: { type: string }
      --json: { type: boolean }
    required: []
stoa learn search:
  input:
    type: object
    properties:
      argument 1:
        anyOf:
          - { type: string }
          - type: array
            items: { type: string }
      --limit: { type: string }
      --json: { type: boolean }
    required: [argument 1]
stoa doctor:
  input:
    type: object
    properties:
      --fix: { type: boolean }
      --json: { type: boolean }
    required: []
stoa call:
  input:
    type: object
    properties:
      argument 1: { type: string }
      argument 2: { type: string, default: "{}" }
      --session: { type: string }
      --describe: { type: boolean }
    required: [argument 1]
/stoa:audit-cron-arc:
  input:
    type: object
    properties: { --cron-id: {}, --range: {}, --match: {}, --author: {}, --metric: {}, --maximize: {} }
/stoa:cancel:
  input: { type: object, properties: {} }
/stoa:continue:
  input: { type: object, properties: {} }
/stoa:epictetus:
  input:
    type: object
    properties: { --type: {}, --session: {}, --transcripts: {}, --mini: {}, --fresh: {}, --since: {} }
/stoa:learn-cron-builder:
  input:
    type: object
    properties: { --to: {}, --route: {} }
/stoa:refine-loop:
  input:
    type: object
    properties:
      {
        --until: {},
        --minimize: {},
        --maximize: {},
        --worktree: {},
        --parallel: {},
        --max: {},
        --autonomous: {},
        --patience: {},
        --budget: {},
        --may-edit: {},
        --protect: {},
        --no-verify: {},
      }
/stoa:status:
  input: { type: object, properties: {} }
