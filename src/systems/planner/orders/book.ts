// Begins and ends orders, and reviews those that are due.
import { type Order, OrderKind, Report } from '../../../components/orders.js';
import type { CrowdState } from '../../../components/world.js';
import { Flag } from '../../../kernel/constants.js';
import { rowOf } from '../../../kernel/mover.js';
import { announce, hasGoal, modeOf, reportedState } from '../modes.js';

/** The share of the search budget that orders may use. The queue needs the rest. */
const BUDGET_SHARE = 0.5;
const MAX_TICKS_LATE = 1e6;

export function fileOrder(crowd: CrowdState, id: number, order: Order): void {
  crowd.orders.set(id, order);
  crowd.agents.order[id] = order.kind;
  crowd.outbox.untagged.push(id);
}

export function endOrder(crowd: CrowdState, id: number): void {
  if (crowd.agents.order[id] === OrderKind.None) return;
  crowd.orders.delete(id);
  crowd.agents.order[id] = OrderKind.None;
  crowd.outbox.untagged.push(id);
}

export function report(crowd: CrowdState, id: number, order: Order, news: Report): void {
  if (order.report === news) return;
  const before = reportedState(crowd, id);
  order.report = news;
  announce(crowd, id, before === 'blocked' ? 'moving' : before, news === Report.NoRoom ? 'noRoom' : 'noRoute');
}

export function reviewOrders(crowd: CrowdState, budget: number): void {
  const { orders, agents, searches, dt } = crowd;
  if (orders.size === 0 || dt === 0) return;
  const memo = new Map<object, number>();
  for (const rank of ageOrders(crowd)) {
    if (searches.owed >= BUDGET_SHARE * budget) return;
    const id = rank % crowd.capacity;
    const order = orders.get(id);
    const isOnLink = agents.mode[id] !== modeOf(crowd, id);
    if (!order || isOnLink || !hasGoal(crowd, id)) continue;
    if (rowOf(crowd.mover, id).flags & Flag.Mobile) crowd.reviewers[order.kind](crowd, id, order, memo);
    else if (order.report !== Report.Walk) report(crowd, id, order, Report.NoRoute);
    searches.owed++;
    order.age = 0;
  }
}

/** Ranks those that are due: the longest overdue first, so that a tight budget starves nobody, and then by id. */
function ageOrders({ orders, dt, capacity }: CrowdState): Float64Array {
  const ranks: number[] = [];
  orders.forEach((order, id) => {
    order.age += dt;
    if (order.age <= order.period) return;
    const ticksLate = Math.min(MAX_TICKS_LATE, Math.floor((order.age - order.period) / dt));
    ranks.push((MAX_TICKS_LATE - ticksLate) * capacity + id);
  });
  return Float64Array.from(ranks).sort();
}
