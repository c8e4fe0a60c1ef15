// The GitHub Actions workflow of a run: one job settles the manifest, a matrix works on it, and one merges and reviews.
import { Document, isScalar, visit } from 'yaml';
import { UsageError } from '../../../platform/errors.ts';
import { posixWords } from '../../../platform/shell-quote.ts';
import type { Run } from '../../model/run.ts';

export interface WorkflowRequest {
  cron: string;
  shards: number;
  tickArguments: string[];
}

type Step = Record<string, unknown>;

const expression = (text: string): string => `\${{ ${text} }}`;
const lines = (...script: string[]): string => `${script.join('\n')}\n`;

const STOA = 'node "$RUNNER_TEMP/stoa/mcp-server/launch.cjs"';
// GitHub ends a job after six hours, and with it all that was not yet handed on.
const TIME_BUDGET = '--budget=5h';
const GITHUB_TOKEN = { GH_TOKEN: expression('github.token') };
const AGENT_CREDENTIALS = {
  ANTHROPIC_API_KEY: expression('secrets.ANTHROPIC_API_KEY'),
  CLAUDE_CODE_OAUTH_TOKEN: expression('secrets.CLAUDE_CODE_OAUTH_TOKEN'),
};
const COMMIT = expression('needs.prepare.outputs.commit');
const UNLESS_CANCELLED = expression('!cancelled()');
const INSTALL_CLIENT = { name: 'Install Claude Code', run: 'npm install --global @anthropic-ai/claude-code' };

/** The checkout keeps no token, since agents can read the whole of it. */
function setUp(ref?: string): Step[] {
  return [
    { uses: 'actions/checkout@v6', with: { ref, 'fetch-depth': 0, 'persist-credentials': false } },
    { uses: 'actions/setup-node@v6', with: { 'node-version': 22 } },
    {
      name: 'Install stoa',
      run: lines(
        `git clone --quiet -- "\${STOA_REPOSITORY:?Set this repository variable to the git URL of stoa}" "$RUNNER_TEMP/stoa"`,
        `git -C "$RUNNER_TEMP/stoa" checkout --quiet "\${STOA_REF:-HEAD}"`,
        `${STOA} build`,
      ),
    },
  ];
}

function pushing(message: string): string[] {
  return [
    'git add --all',
    `git diff --cached --quiet || git commit --quiet --message '${message}'`,
    'gh auth setup-git',
    'git push --quiet origin "HEAD:refs/heads/$RESULTS"',
  ];
}

function prepareJob({ id }: Run): object {
  return {
    'runs-on': 'ubuntu-latest',
    permissions: { contents: 'write' },
    outputs: { commit: expression('steps.push.outputs.commit') },
    steps: [
      ...setUp(),
      {
        name: 'Take in earlier results and changed sources',
        run: lines(
          'if git rev-parse --quiet --verify "refs/remotes/origin/$RESULTS"; then',
          '  git merge --no-edit "origin/$RESULTS"',
          'fi',
          `${STOA} learn refresh --run=${id}`,
        ),
      },
      {
        name: 'Push the manifest',
        id: 'push',
        env: GITHUB_TOKEN,
        run: lines(...pushing('Refresh the learn manifest'), 'echo "commit=$(git rev-parse HEAD)" >> "$GITHUB_OUTPUT"'),
      },
    ],
  };
}

function shardJob(count: number, flags: string): object {
  return {
    needs: 'prepare',
    'runs-on': 'ubuntu-latest',
    strategy: { 'fail-fast': false, matrix: { shard: Array.from({ length: count }, (_, at) => at + 1) } },
    env: { SHARD: expression('matrix.shard') },
    steps: [
      ...setUp(COMMIT),
      INSTALL_CLIENT,
      { name: 'Work', env: AGENT_CREDENTIALS, run: `${STOA} learn work --shard="$SHARD/${count}" ${flags}` },
      {
        name: 'Pack the results',
        if: UNLESS_CANCELLED,
        run: lines('git add --all', 'git diff --cached --binary > "$RUNNER_TEMP/shard-$SHARD.patch"'),
      },
      {
        uses: 'actions/upload-artifact@v6',
        if: UNLESS_CANCELLED,
        with: {
          name: `shard-${expression('matrix.shard')}`,
          path: `${expression('runner.temp')}/shard-*.patch`,
          overwrite: true,
        },
      },
    ],
  };
}

function permitSteps({ id, config }: Run): Step[] {
  if (config.mode !== 'transform') return [];
  const name = "Permit the contract's commands (install what they need before this step)";
  // A command that fails sends sources back to the workers, which is the next step's business.
  return [{ name, 'continue-on-error': true, run: `${STOA} learn verify --permit --run=${id}` }];
}

function masterJob(run: Run, flags: string): object {
  return {
    needs: ['prepare', 'shard'],
    if: expression("!cancelled() && needs.prepare.result == 'success'"),
    'runs-on': 'ubuntu-latest',
    permissions: { contents: 'write', actions: 'write' },
    steps: [
      ...setUp(COMMIT),
      INSTALL_CLIENT,
      {
        uses: 'actions/download-artifact@v7',
        with: { pattern: 'shard-*', path: `${expression('runner.temp')}/shards`, 'merge-multiple': true },
      },
      {
        name: 'Merge the shards',
        run: lines(
          'for patch in "$RUNNER_TEMP"/shards/*.patch; do',
          '  if [ -s "$patch" ]; then git apply --index --whitespace=nowarn "$patch"; fi',
          'done',
        ),
      },
      ...permitSteps(run),
      {
        name: 'Review, and do what is left',
        env: AGENT_CREDENTIALS,
        run: `${STOA} learn tick ${flags} --json | tee "$RUNNER_TEMP/tick.json"`,
      },
      {
        name: 'Push the results',
        if: UNLESS_CANCELLED,
        env: GITHUB_TOKEN,
        run: lines(...pushing('Add learn artifacts')),
      },
      {
        name: 'End the schedule if the run is complete or blocked',
        if: UNLESS_CANCELLED,
        env: GITHUB_TOKEN,
        run: lines(
          `if grep --quiet --no-messages '^  "finished": true' "$RUNNER_TEMP/tick.json"; then`,
          '  gh workflow disable "$GITHUB_WORKFLOW"',
          'fi',
        ),
      },
    ],
  };
}

export function githubWorkflow(run: Run, { cron, shards, tickArguments }: WorkflowRequest): string {
  const flags = posixWords([...tickArguments, TIME_BUDGET]);
  if (flags.includes('${{'))
    throw new UsageError('GitHub would evaluate the ${{ in this runner template. Use a variable instead.');
  const name = `stoa-learn-${run.id}`;
  const author = { NAME: 'github-actions[bot]', EMAIL: '41898282+github-actions[bot]@users.noreply.github.com' };
  const identity = ['AUTHOR', 'COMMITTER'].flatMap((role) =>
    Object.entries(author).map(([field, value]) => [`GIT_${role}_${field}`, value]),
  );
  const workflow = new Document(
    {
      name,
      on: { schedule: [{ cron }], workflow_dispatch: {} },
      concurrency: name,
      permissions: { contents: 'read' },
      defaults: { run: { shell: 'bash' } },
      env: {
        RESULTS: name,
        STOA_REPOSITORY: expression('vars.STOA_REPOSITORY'),
        STOA_REF: expression('vars.STOA_REF'),
        ...Object.fromEntries(identity),
      },
      jobs: { prepare: prepareJob(run), shard: shardJob(shards, flags), master: masterJob(run, flags) },
    },
    { aliasDuplicateObjects: false },
  );
  visit(workflow, {
    Seq(_key, list) {
      list.flow = list.items.every(isScalar);
    },
  });
  workflow.commentBefore = [
    ' Written by `stoa learn schedule --via ci`. It needs the secret ANTHROPIC_API_KEY or CLAUDE_CODE_OAUTH_TOKEN,',
    ' and the variable STOA_REPOSITORY: the git URL that you installed stoa from. STOA_REF pins a tag or commit.',
    ` Results gather on the branch ${name}, for you to merge. Delete that branch once you have.`,
  ].join('\n');
  return workflow.toString({ lineWidth: 0, flowCollectionPadding: false });
}
