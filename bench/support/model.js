import { createRequire } from 'node:module';

const { startScriptedModel } = createRequire(import.meta.url)('../../dist/src/testing/index.cjs');

/** Starts a scripted model, and makes it the organisation's. */
export async function useScriptedModel({ admin }, script) {
  const model = await startScriptedModel(script);
  const provider = await admin('POST', '/admin/model-providers', { name: 'Scripted', baseUrl: model.url });
  await admin('PUT', '/admin/model-tiers/balanced', {
    providerId: provider.id,
    model: model.name,
    inputPrice: 1,
    outputPrice: 1,
  });
  return model;
}
