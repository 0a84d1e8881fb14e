import type { Tier } from '../api/types';
import { t } from '../i18n/translate';
import { TIER_NAMES } from '../models/tiers';

export const BOT_TIER_NAMES: Record<Tier, string> = { auto: t('Auto'), ...TIER_NAMES };
