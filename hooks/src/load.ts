import type { HookHandler } from '../../mcp-server/src/client/hook.ts';

/** Each file in `handlers/` is a bundle of its own, so that a hook reads only the code that it runs. */
export function loadHandler(name: string): HookHandler {
  return (module.require(`./${name}.cjs`) as { handle: HookHandler }).handle;
}
