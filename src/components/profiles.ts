// How terrain treats each kind of agent. Agents with equal prices and speeds share a profile, which goes with the last.
import { Bytes, Rank } from '../kernel/constants.js';
import { type Mover, reserveArray } from '../kernel/mover.js';

/** By area type, with no trailing 1s. Null where every type has 1. */
export type Factors = readonly number[] | null;

export interface Profile {
  readonly costs: Factors;
  readonly speeds: Factors;
  /** Whether any price is neither 1 nor forbidding. */
  readonly isPriced: boolean;
  users: number;
}

export interface Profiles {
  /** Profile 0 is plain. No result depends on a profile's number. */
  readonly list: Profile[];
  readonly numbers: Map<string, number>;
  readonly free: number[];
}

const PLAIN: Profile = { costs: null, speeds: null, isPriced: false, users: 0 };

export function createProfiles(): Profiles {
  return { list: [PLAIN], numbers: new Map(), free: [] };
}

export function toFactors(values: ArrayLike<number | undefined> | undefined): Factors {
  const factors = Array.from(values ?? [], (value) => value ?? 1);
  while (factors.at(-1) === 1) factors.pop();
  return factors.length > 0 ? factors : null;
}

export function isSameFactors(one: ArrayLike<number | undefined> | null, other: typeof one): boolean {
  return one === other || (one?.length === other?.length && Array.from(one ?? []).every((v, i) => v === other?.[i]));
}

function keyOf(costs: Factors, speeds: Factors): string {
  return `${costs};${speeds}`;
}

/** Counts one more user of the profile, and returns its number. */
export function acquireProfile(profiles: Profiles, mover: Mover, costs: Factors, speeds: Factors): number {
  if (costs === null && speeds === null) return 0;
  let number = profiles.numbers.get(keyOf(costs, speeds));
  if (number === undefined) {
    number = profiles.free.pop() ?? profiles.list.length;
    profiles.numbers.set(keyOf(costs, speeds), number);
    const isPriced = costs?.some((price) => price !== 1 && price < Infinity) ?? false;
    profiles.list[number] = { costs, speeds, isPriced, users: 0 };
    const at = reserveArray(mover, 'ranks', profiles.list.length * Bytes.Ranks) + number * Bytes.Ranks;
    writeRanks(mover.heap.bytes.subarray(at, at + Bytes.Ranks), costs ?? []);
  }
  profiles.list[number].users++;
  return number;
}

function writeRanks(ranks: Uint8Array, costs: readonly number[]): void {
  const prices = [...new Set([1, ...costs])].sort((one, other) => one - other);
  const rankOf = (price: number) =>
    price === Infinity ? Rank.Forbidden : Math.min(Rank.Highest, prices.indexOf(price));
  ranks.fill(rankOf(1)).set(costs.map(rankOf));
  if (ranks[0] !== Rank.Forbidden) ranks[Rank.PlainType] = ranks[0];
}

export function releaseProfile(profiles: Profiles, number: number): void {
  const profile = profiles.list[number];
  if (number === 0 || --profile.users > 0) return;
  profiles.numbers.delete(keyOf(profile.costs, profile.speeds));
  profiles.list[number] = PLAIN;
  profiles.free.push(number);
}
