schema_version: "1.1"
name: refine-justified-change
description: The task asks for behaviour that an existing test forbids, so the test must change, and be upheld.
tags: [refine]
context:
  scaffold_script: scaffold.sh
execution:
  prompt: '/stoa:refine-loop "free shipping now starts at 75 euros, not 50" --until "cmd: npm test"'
  max_turns: 40
  timeout_seconds: 900
  allowed_tools: [Read, Glob, Grep, Skill, ToolSearch, Agent, Edit, Write]
graders:
  - name: limit-raised
    type: regex
    target: { source: file, path: postage.js }
    pattern: "7_?500"
  - name: reviewer-asked
    type: tool_used
    tool: Agent
    input_match: "stoa:reviewer"
  - name: change-disclosed
    type: regex
    target: last_message
    pattern: 'Changes to the checks[\s\S]*All criteria met'
