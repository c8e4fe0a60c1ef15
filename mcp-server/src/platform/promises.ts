/**
 * As `Promise.all`, but a failure is thrown only when every step has ended. Use it where a failure removes a folder
 * that another step may still be writing to.
 */
export async function allEnded<Steps extends readonly unknown[] | []>(
  steps: Steps,
): Promise<{ -readonly [At in keyof Steps]: Awaited<Steps[At]> }> {
  await Promise.allSettled(steps);
  return Promise.all(steps);
}
