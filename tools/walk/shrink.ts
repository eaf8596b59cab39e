/**
 * Takes one thing after another out of a scenario, for as long as it still fails and there is time.
 * `firstFailing` is given `width` candidates at once.
 */
export async function shrink<Scenario>(
  scenario: Scenario,
  simplifications: (scenario: Scenario) => Scenario[],
  firstFailing: (candidates: Scenario[]) => Promise<Scenario | undefined>,
  limits: { readonly width: number; readonly deadline: number },
): Promise<Scenario> {
  const candidates = simplifications(scenario);
  for (let start = 0; start < candidates.length && performance.now() < limits.deadline; start += limits.width) {
    const failing = await firstFailing(candidates.slice(start, start + limits.width));
    if (failing) return shrink(failing, simplifications, firstFailing, limits);
  }
  return scenario;
}
