schema_version: "1.1"
name: transform-rounding
description: Python rounds 2,500 bytes to 2 kB, where JavaScript's Math.round gives 3.
tags: [learn]
context:
  scaffold_script: scaffold.sh
execution:
  prompt: /stoa:learn-cron-builder transform units --to JavaScript
  max_turns: 60
  timeout_seconds: 1800
  allowed_tools: [Read, Glob, Grep, Skill, ToolSearch, Agent, Edit, Write]
graders:
  - name: accepted
    type: regex
    target: { source: file, path: Docs/learn/file_learn_index.tsv }
    pattern: '\tunits/sizes\.py\t.*\[x\]'
  - name: cases-given
    type: tool_used
    tool: mcp__plugin_stoa_stoa__lockManifest
    input_match: '"cases":\s*\['
  - name: completes
    type: regex
    target: last_message
    pattern: 'Learn \(transform\): complete'
