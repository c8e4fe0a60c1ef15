// Names that a language or its standard library supplies, which a note may use though the project never does.
import { builtinModules } from 'node:module';

const OTHERS = `None True False Self NaN Infinity Unicode JavaScript TypeScript CommonJS GitHub macOS iOS Windows Linux
  Exception BaseException StopIteration KeyboardInterrupt SystemExit NotImplemented Optional Any Union Callable Iterable
  print len range isinstance getattr setattr hasattr open int str float bool list dict tuple set bytes repr iter next super
  sorted enumerate zip min max sum any all type id hash append extend items strip lower upper format encode decode
  sys json math time datetime typing functools itertools collections pathlib logging asyncio subprocess re io
  Record Partial Readonly Required Pick Omit ReturnType Awaited window document localStorage require
  fmt errors strings strconv sync context sort reflect testing panic recover make new cap copy close delete init main
  std core alloc Option Some Result Ok Err Vec Box Rc Arc Cow RefCell Mutex RwLock HashMap HashSet BTreeMap Clone Copy
  Debug Display Default Drop Eq PartialEq Ord PartialOrd Hash Send Sync Sized From Into FromStr AsRef Deref Fn FnMut FnOnce
  IntoIterator unwrap expect clone into to_string collect drop
  java javax System Integer Long Double List ArrayList Collection Thread Runnable Throwable Serializable Comparable
  equals hashCode compareTo`;

const STANDARD_ERROR = new RegExp(
  `^(${`Value Key Index Attribute Runtime OS IO Import Name Lookup Assertion Timeout Memory Recursion Overflow Permission
    ZeroDivision FileNotFound FileExists ModuleNotFound NotImplemented IsADirectory NotADirectory Connection BrokenPipe EOF
    Unicode UnicodeDecode UnicodeEncode JSONDecode UnboundLocal Abort Arithmetic NullPointer IllegalArgument IllegalState
    ClassCast NumberFormat UnsupportedOperation (Array|String)?IndexOutOfBounds ConcurrentModification NoSuchElement
    Interrupted StackOverflow OutOfMemory Deprecation`
    .split(/\s+/)
    .join('|')})(Error|Exception|Warning)$`,
);
// Special methods, errno and signal names, words in capitals such as HTTP, and the variables of common tools.
const CONVENTIONAL = /^(__\w+__|[A-Z][A-Z0-9]+|(GITHUB|CI|NODE|NPM|CARGO|RUST|JAVA|XDG|LC)_[A-Z_]+|(HTTPS?|NO)_PROXY)$/;

// The constants of POSIX and Windows, which code often reaches through a wrapper that names them otherwise.
const SYSTEM_CONSTANT = new RegExp(
  `^(${`MADV MCL PROT O F FD SO SOL SOCK AF PF IPV6 IPPROTO TCP SHUT SA SIG SEEK RLIMIT POSIX PTHREAD EAI RTLD LD DYLD
    EPOLL CLOCK FILE_FLAG FILE_SHARE FILE_ATTRIBUTE`
    .split(/\s+/)
    .join(
      '|',
    )})_[A-Z0-9_]+$|^(S_I[A-Z]+|MAP_(SHARED|PRIVATE|ANON(YMOUS)?|FIXED|POPULATE)|LOCK_(SH|EX|NB|UN)|(PATH|NAME|ARG)_MAX)$`,
);

export function isSystemConstant(name: string): boolean {
  return SYSTEM_CONSTANT.test(name);
}

const PROTOTYPES = [Object, Array, String, Number, Promise, Map, Set, Date, RegExp, Function];
const NAMES = new Set([
  ...OTHERS.split(/\s+/),
  ...builtinModules,
  ...Object.getOwnPropertyNames(globalThis),
  ...PROTOTYPES.flatMap(({ prototype }) => Object.getOwnPropertyNames(prototype)),
]);

export function isWellKnown(name: string): boolean {
  return NAMES.has(name) || STANDARD_ERROR.test(name) || CONVENTIONAL.test(name);
}
