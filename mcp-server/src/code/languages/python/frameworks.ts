// What stoa knows of Python frameworks. To add one, add a row.
import type { KnownBase } from '../language.ts';

export interface Framework {
  name: string;
  /** The package whose import shows that it is in use. With none, the place of a file is enough. */
  imported?: string;
  /** The files that it loads by their place. */
  loads: RegExp;
  /** The names that it takes from them. By default it may take any. */
  takes?: RegExp;
}

export const FRAMEWORKS: Framework[] = [
  { name: 'Django', imported: 'django', loads: /(^|\/)settings(\.py$|\/)/ },
  {
    name: 'Django',
    imported: 'django',
    loads:
      /(^|\/)((models|admin|apps|urls|tasks|wagtail_hooks|search_indexes)(\.py|\/__init__\.py)$|(migrations|templatetags|management)\/)/,
    takes: /^([A-Z][a-z]|handler\d+$)/,
  },
  {
    name: 'Alembic',
    loads: /(^|\/)(alembic|migrations?)\/(env\.py|versions\/)/,
    takes: /grade|^(down_)?revision$/,
  },
  {
    name: 'a server or tool',
    loads: /(^|\/)([aw]sgi|lambda_function|gunicorn[._]conf\w*|fabfile|locustfile|sitecustomize|hatch_build)\.py$/,
  },
];

export const KNOWN_BASES: KnownBase[] = [
  [/^(\w+\.)?(object|ABC|metaclass=(abc\.)?ABCMeta|Generic|Protocol|TypedDict|NamedTuple|total=\w+)$/],
  [/^((Base)?Exception|(Value|Type|Runtime|Key|Lookup|OS|IO)Error|\w*Warning)$/],
  [/^(enum\.)?(Int|Str)?(Enum|Flag)$/],
  [/^(threading\.)?Thread$/, /^(start|join|is_alive|_\w+)$/],
  [/^(pydantic\.)?Base(Model|Settings)$/, /^(model_|settings_|parse_|schema|validate|_)|^(dict|json|copy)$/],
  [
    /^(models|db)\.Model$/,
    /^_?(a?(save|delete|refresh)|clean|validate|[gs]et|from|prepare|serializable|natural|check|full|unique|date|query|do|perform)(_|$)/,
  ],
  [
    /^(forms\.(Model)?Form|FlaskForm)$/,
    /^_?(clean|validate|filter|save|is|has|get|add|as|full|order|non|hidden|visible|changed|process|populate|post|html|update|media|errors|render|data)(_|$)/,
  ],
  [/^migrations\.Migration$/, /^(apply|unapply|mutate_state|suggest_name)$/],
  [/^BaseCommand$/, /^(handle|execute|(add|create|run|check|get|print)(_|$))/],
  [/^AppConfig$/, /^(ready|create|(get|import)_\w+|default_auto_field|_path_from_module)$/],
  [/^(flask_login\.)?UserMixin$/],
];
