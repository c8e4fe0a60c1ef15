// How the client reaches its API: proxies, certificates, providers, regions and models.
const CONNECTION = [
  /^(https?|all|no)_proxy$/i,
  /^(SSL_CERT_(FILE|DIR)|CLAUDE_CODE_(CLIENT_(CERT|KEY)|CERT_STORE))$/,
  /^CLAUDE_CODE_(USE_(BEDROCK|VERTEX|FOUNDRY|MANTLE)|SKIP_\w+_AUTH)$/,
  /^ANTHROPIC_(\w*BASE_URL|\w*MODEL(_AWS_REGION)?|VERTEX_PROJECT_ID|FOUNDRY_RESOURCE)$/,
  /^AWS_((DEFAULT_)?REGION|PROFILE|CONFIG_FILE|SHARED_CREDENTIALS_FILE|CA_BUNDLE|ROLE_ARN|WEB_IDENTITY_TOKEN_FILE)$/,
  /^(CLOUD_ML_REGION|VERTEX_REGION_\w+|GOOGLE_(APPLICATION_CREDENTIALS|CLOUD_PROJECT)|GCLOUD_PROJECT|CLOUDSDK_CONFIG)$/,
];
const PROVIDER_KEY = /^(AWS_(SECRET_ACCESS_KEY|BEARER_TOKEN_BEDROCK)|ANTHROPIC_FOUNDRY_API_KEY)$/;

const isConnection = (name: string): boolean => CONNECTION.some((pattern) => pattern.test(name));
const holdsLogin = (name: string): boolean => /^(\w+:\/\/[^/]*|[^/@]*:[^/@]*)@/.test(process.env[name] ?? '');
const namesWhere = (test: (name: string) => boolean): string[] =>
  Object.keys(process.env).filter((name) => process.env[name] && test(name));

/** The names of those that are set here and hold no secret. */
export function connectionVariables(): string[] {
  return namesWhere((name) => isConnection(name) && !holdsLogin(name));
}

/** The variables that agents may need and that `connectionVariables` leaves out, because they hold a secret. */
export function credentialsLeftOut(): string[] {
  const usesProvider = namesWhere((name) => /^CLAUDE_CODE_USE_/.test(name) && isConnection(name)).length > 0;
  return namesWhere((name) => (usesProvider && PROVIDER_KEY.test(name)) || (isConnection(name) && holdsLogin(name)));
}
