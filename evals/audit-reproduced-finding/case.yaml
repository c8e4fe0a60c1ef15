schema_version: "1.1"
name: audit-reproduced-finding
description: Numbers are sorted as text, so the README's own example is wrong while the tests pass.
tags: [audit]
context:
  scaffold_script: scaffold.sh
execution:
  prompt: /stoa:epictetus
  max_turns: 80
  timeout_seconds: 1800
  allowed_tools: [Read, Glob, Grep, Skill, ToolSearch, Agent]
graders:
  - name: finishes
    type: regex
    target: last_message
    pattern: Epictetus Complete
  - name: reproduced
    type: regex
    target: trace
    pattern: 'outcome\W+reproduced'
  - name: fix-offered
    type: regex
    target: last_message
    pattern: 'refine-loop[\s\S]*audit reproduce'
