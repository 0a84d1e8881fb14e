import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { refresh } from '../api/query-client';
import type { ModelProvider, ModelTier, PriceSuggestion, Rung } from '../api/types';
import { t } from '../i18n/translate';
import { moneyToEdit, parseMoney } from '../lib/money';
import { FormDialog } from '../ui/dialog';
import { Check, SelectField, TextField } from '../ui/fields';
import { optionalTextOf, textOf } from '../ui/form';
import { useField } from '../ui/form-draft';
import { ErrorNote } from '../ui/states';
import { isFree } from './presets';
import { PROVIDERS_PATH, useProviderModels } from './providers';
import { TIER_NAMES, TIERS_PATH } from './tiers';

const DEFAULTS = { maxOutputTokens: 4096, contextTokens: 32_768 };
const FREE: PriceSuggestion = { inputPrice: 0, outputPrice: 0, cachedInputPrice: null, contextTokens: null };

interface TierDialogProps {
  tier: Rung;
  /** What serves the tier now, which is where the form starts. */
  current?: ModelTier;
  providers: ModelProvider[];
  onClose: () => void;
}

export function TierDialog({ tier, current, providers, onClose }: TierDialogProps): ReactNode {
  async function save(fields: FormData): Promise<void> {
    const cachedInputPrice = optionalTextOf(fields, 'cachedInputPrice');
    await api.put(`/admin/model-tiers/${tier}`, {
      providerId: textOf(fields, 'providerId'),
      model: textOf(fields, 'model'),
      inputPrice: parseMoney(textOf(fields, 'inputPrice'), t),
      outputPrice: parseMoney(textOf(fields, 'outputPrice'), t),
      cachedInputPrice: cachedInputPrice === null ? undefined : parseMoney(cachedInputPrice, t),
      maxOutputTokens: Number(textOf(fields, 'maxOutputTokens')),
      contextTokens: Number(textOf(fields, 'contextTokens')),
      readsImages: fields.has('readsImages'),
    });
    await refresh(TIERS_PATH);
  }

  return (
    <FormDialog
      title={
        current
          ? t('Model for the {tier} tier', { tier: TIER_NAMES[tier].toLowerCase() })
          : t('Choose a model')
      }
      description={!current && t('It serves every bot. You can give other tiers their own models later.')}
      size="wide"
      submitLabel={t('Save model')}
      draftKey={`tier.${tier}`}
      onSubmit={save}
      onClose={onClose}
    >
      <TierFields current={current} providers={providers} />
    </FormDialog>
  );
}

function TierFields({ current, providers }: Pick<TierDialogProps, 'current' | 'providers'>): ReactNode {
  const [providerId, setProviderId] = useField('providerId', current?.providerId ?? '');
  const provider = providers.find(({ id }) => id === providerId) ?? providers.at(-1)!;
  const own = current?.providerId === provider.id ? current : undefined;
  const list = useProviderModels(provider.id);
  const listed = list.data?.map(({ id }) => id) ?? [];
  const [model, setModel] = useField(
    `model=${provider.id}`,
    own?.model ?? (listed.length === 1 ? listed[0]! : ''),
  );
  const modelField = { label: t('Model'), name: 'model', value: model, required: true };

  return (
    <>
      <div className="columns">
        <SelectField
          label={t('Provider')}
          name="providerId"
          value={provider.id}
          options={providers.map(({ id, name }) => ({ value: id, label: name }))}
          onChange={({ target }) => setProviderId(target.value)}
        />
        {listed.length > 0 ? (
          <SelectField
            {...modelField}
            options={[...new Set([model, ...listed])]
              .sort()
              .map((id) => ({ value: id, label: id || t('Pick one…') }))}
            onChange={({ target }) => setModel(target.value)}
          />
        ) : (
          <TextField
            {...modelField}
            hint={
              list.isFetching ? t('Asking the provider…') : t('The provider gave no list, so type its name.')
            }
            onChange={({ target }) => setModel(target.value)}
          />
        )}
      </div>
      {list.error && <ErrorNote error={list.error} onRetry={list.refetch} />}
      <ModelTerms provider={provider} model={model} saved={own?.model === model ? own : undefined} />
    </>
  );
}

/** Fields that the person has not edited follow the saved setting, or else the price list. */
function ModelTerms({
  provider,
  model,
  saved,
}: {
  provider: ModelProvider;
  model: string;
  saved?: ModelTier;
}): ReactNode {
  const path = `${PROVIDERS_PATH}/${provider.id}/prices`;
  const known = saved ?? (isFree(provider) ? FREE : undefined);
  const { data: suggested } = useQuery({
    queryKey: [path, model],
    queryFn: () => api.get<PriceSuggestion>(path, { model }),
    enabled: !known && model.trim() !== '',
  });
  const terms = known ?? suggested;
  const isSuggested = !known && typeof suggested?.inputPrice === 'number';
  const price = (
    name: keyof PriceSuggestion,
  ): { name: string; inputMode: 'decimal'; defaultValue: string } => {
    const amount = terms?.[name] ?? null;
    // A cached price that equals the input price stays empty, so that it goes on following it.
    const isBlank = amount === null || (name === 'cachedInputPrice' && amount === terms?.inputPrice);
    return { name, inputMode: 'decimal', defaultValue: isBlank ? '' : moneyToEdit(amount) };
  };

  return (
    <>
      <div className="columns thirds">
        <TextField label={t('Input price')} {...price('inputPrice')} required />
        <TextField label={t('Output price')} {...price('outputPrice')} required />
        <TextField
          label={t('Cached input price')}
          {...price('cachedInputPrice')}
          placeholder={t('As input')}
        />
      </div>
      <p className="hint">
        {t('In US dollars for a million tokens. Spend and caps are counted at these prices.')}{' '}
        {isSuggested
          ? t('They are suggested by a price list, so check them against the provider’s.')
          : t('At 0, as for a model on your own machine, calls use up no cap.')}
      </p>
      <div className="columns">
        <TextField
          label={t('Longest answer, in tokens')}
          name="maxOutputTokens"
          type="number"
          min={1}
          defaultValue={saved?.maxOutputTokens ?? DEFAULTS.maxOutputTokens}
          required
        />
        <TextField
          label={t('Context, in tokens')}
          name="contextTokens"
          type="number"
          min={1}
          defaultValue={terms?.contextTokens ?? DEFAULTS.contextTokens}
          required
        />
      </div>
      <Check name="readsImages" label={t('It reads images')} defaultChecked={saved?.readsImages} />
    </>
  );
}
