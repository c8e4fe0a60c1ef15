// The environment in which a copy of a project uses its own code, and writes nothing to the original.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { writeAtomic } from '../../platform/files.ts';
import { isInside } from '../../platform/paths.ts';
import { replaceFolder } from './ignored-files.ts';

// Python loads this at start. It points an editable install at the copy, also from an environment outside the project.
const SITE_CUSTOMIZE = `import os, sys

original, copy = os.environ["STOA_ORIGINAL"], os.environ["STOA_COPY"]

def moved(path):
    inside = (path + os.sep).startswith(original + os.sep)
    return copy + path[len(original):] if inside else path

sys.path[:] = [moved(path) for path in sys.path if path != os.path.dirname(__file__)]
for name, module in list(sys.modules.items()):
    if name.startswith("__editable__") and hasattr(module, "MAPPING"):
        module.MAPPING.update({key: moved(path) for key, path in module.MAPPING.items()})

this = sys.modules.pop(__name__)
try:
    import sitecustomize
except ImportError:
    sys.modules[__name__] = this
`;

/** The variables to add for commands that run in `to`, a copy of `from`. It writes a helper into `helperFolder`. */
export function environmentOfCopy(from: string, to: string, helperFolder: string): Record<string, string> {
  const moved = Object.entries(process.env).flatMap(([name, value = '']) =>
    value.split(delimiter).some((part) => part.startsWith(from) && isInside(from, part))
      ? [[name, replaceFolder(value, from, to)]]
      : [],
  );
  const env: Record<string, string> = Object.fromEntries(moved);
  writeAtomic(join(helperFolder, 'sitecustomize.py'), SITE_CUSTOMIZE, { durable: false });
  const usesCargo = process.env.CARGO_TARGET_DIR || existsSync(join(from, 'Cargo.toml'));
  return {
    ...env,
    STOA_ORIGINAL: from,
    STOA_COPY: to,
    PYTHONPATH: [helperFolder, env.PYTHONPATH ?? process.env.PYTHONPATH].filter(Boolean).join(delimiter),
    PYTHONDONTWRITEBYTECODE: '1',
    UV_NO_SYNC: '1',
    pnpm_config_verify_deps_before_run: 'false',
    // A build folder that both share would hand the copy's programs to the original.
    ...(usesCargo && { CARGO_TARGET_DIR: env.CARGO_TARGET_DIR ?? join(to, 'target') }),
  };
}
