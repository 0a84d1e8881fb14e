const steps: (() => unknown)[] = [];

/** Runs `step` when the test file ends, latest first. */
export function atEnd(step: () => unknown) {
  steps.push(step);
}

export async function cleanUp() {
  for (const step of steps.splice(0).reverse()) await step();
}
