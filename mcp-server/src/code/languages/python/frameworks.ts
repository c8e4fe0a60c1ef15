// What stoa knows of Python frameworks. To add one, add a row.
import type { KnownBase } from '../language.ts';
import { startingWith } from '../syntax.ts';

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
  { name: 'Django', imported: 'django', loads: /(^|\/)settings(\.py$|\/)/, takes: /^[A-Z]/ },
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
  { name: 'behave', loads: /(^|\/)features\/(steps\/|environment\.py$)/ },
  { name: 'Invoke', imported: 'invoke', loads: /^tasks(\.py|\/__init__\.py)$/ },
  {
    name: 'a server or tool',
    loads:
      /(^|\/)([aw]sgi|lambda_function|gunicorn([._]conf\w*)?|celeryconfig|jupyter\w+_config|fabfile|dodo|locustfile|sitecustomize|hatch_build)\.py$/,
  },
];

export const KNOWN_BASES: KnownBase[] = [
  [/^(\w+\.)?(object|ABC|metaclass=(abc\.)?ABCMeta|Generic|Protocol|TypedDict|NamedTuple|total=\w+)$/],
  [/^((Base)?Exception|(Value|Type|Runtime|Key|Lookup|OS|IO)Error|\w*Warning)$/],
  [/^(enum\.)?(Int|Str)?(Enum|Flag)$/],
  [/^(threading\.)?Thread$/, /^(start|join|is_alive|_\w+)$/],
  [
    /^(dict|list|set|tuple|collections\.(OrderedDict|defaultdict))$/,
    startingWith(`add append clear copy count default difference discard extend fromkeys index insert intersection
      isdisjoint issubset issuperset move pop popitem remove reverse setdefault sort symmetric union update`),
  ],
  [
    /^logging\.((Stream)?Handler|Formatter|Filter)$/,
    startingWith('acquire add at converter create filter format get handle release remove set uses'),
  ],
  [/^(argparse\.Action|json\.JSON(En|De)coder)$/, startingWith('format get iterencode raw')],
  [/^cmd\.Cmd$/, /^(do_|help_|complete|p(re|ost)(cmd|loop)|cmdloop|onecmd|emptyline|parseline|columnize|get_|print_)/],
  [/^ast\.Node(Visitor|Transformer)$/, startingWith('visit generic')],
  // Qt's own methods are in camel case, and it connects slots called `on_<widget>_<signal>`.
  [/^PyQt\d\./, /^on_|^[^_]+_?$/],
  [/^(pydantic\.)?Base(Model|Settings)$/, /^(model_|settings_|parse_|schema|validate|_)|^(dict|json|copy)$/],
  [
    /^(models|db|django\.db\.models)\.Model$/,
    startingWith(`save asave delete adelete refresh arefresh clean validate get set from prepare serializable natural
      check full unique date query do perform`),
  ],
  [
    /^((django\.)?forms\.(Model)?Form|FlaskForm)$/,
    startingWith(`clean validate filter save is has get add as full order non hidden visible changed process populate
      post html update media errors render data bound`),
  ],
  [
    /^django\.(views\.|contrib\.(auth\.(views|mixins)|messages\.views)\.)/,
    startingWith(`allow allowed as content context date delete dispatch extra fields form get handle has head http initial
      login make model next options ordering paginate patch permission post put queryset redirect render setup success
      template test title trace url uses view`),
  ],
  [
    /^django\.contrib\.(auth\.)?admin\.(\w*Admin|\w+Inline|SimpleListFilter)$/,
    startingWith(`action actions add autocomplete change changeform changelist check choices construct create delete
      exclude expected fields fieldsets form formfield get has history inlines list log lookup lookups media message
      ordering queryset readonly render response save search title to urls user value view`),
  ],
  [
    /^rest_framework\.(views|generics|viewsets|mixins|permissions)\./,
    startingWith(`allowed as authentication check create default delete destroy determine dispatch filter filterset
      finalize get handle has head http initial initialize list lookup message options ordering paginate pagination
      paginator parser partial patch perform permission post put queryset raise renderer retrieve reverse schema search
      serializer settings setup throttle throttled trace update`),
  ],
  [
    /^rest_framework\.serializers\.\w*Serializer$/,
    startingWith(`bind build context create data errors fail fields get include initial is many read readable root run
      save to update validate validated validators writable`),
  ],
  [/^migrations\.Migration$/, /^(apply|unapply|mutate_state|suggest_name)$/],
  [/^BaseCommand$/, startingWith('handle execute add create run check get print')],
  [/^AppConfig$/, /^(ready|create|(get|import)_\w+|default_auto_field|_path_from_module)$/],
  [/^(flask_login\.)?UserMixin$/],
  [/^flask\.views\.(Method)?View$/, startingWith('as delete dispatch head options patch post trace')],
];
