/** As `Promise.all`, but a failure is thrown only when every step has ended, so that no clean-up runs beside one. */
export async function allEnded<Steps extends readonly unknown[] | []>(
  steps: Steps,
): Promise<{ -readonly [At in keyof Steps]: Awaited<Steps[At]> }> {
  await Promise.allSettled(steps);
  return Promise.all(steps);
}
