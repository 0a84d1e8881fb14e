import { TOKEN_ENDED } from '../../../bots/registry/access/bot-token.guard.js';
import { Tier } from '../../../bots/registry/profile.js';
import { Spender } from '../../../bots/registry/spend/spend.sql.js';
import { ApiError, forbidden } from '../../../platform/errors.js';
import { isAbove, resolveTier } from '../tiers/ladder.js';
import { Route, BotWithRoutes } from '../tiers/routes.js';
import { noModel } from './model-failure.js';

/** Why a bot may not call a model now, if it may not. A hosted bot has no token, and needs no `modelAccess`. */
export function objectionTo(bot: Spender | undefined, tokenHash?: string): ApiError | undefined {
  if (!bot?.isActive) return new ApiError('unauthorized', 'This bot was switched off or deleted.');
  if (!tokenHash) return undefined;
  if (bot.tokenHash !== tokenHash) return new ApiError('unauthorized', TOKEN_ENDED);
  if (bot.modelAccess) return undefined;
  return forbidden('This bot may not call models. Its owner can set modelAccess on /bots/{id}/integration.');
}

export function routeFor({ bot, routes }: BotWithRoutes, tier: Tier = bot.tier): Route {
  if (isAbove(tier, bot.tier)) throw forbidden(`The tier ${tier} is above this bot's own, ${bot.tier}.`);
  const route = resolveTier(routes, tier);
  if (!route) throw noModel();
  return route;
}
