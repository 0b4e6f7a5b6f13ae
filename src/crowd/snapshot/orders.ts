import { createOrder, DOT, type Order, OrderKind } from '../../components/orders.js';
import type { CrowdState } from '../../components/world.js';
import type { Point } from '../../geometry/primitives/point.js';
import { reviewApproach } from '../../systems/planner/orders/approach.js';
import { reviewFlight } from '../../systems/planner/orders/flee.js';
import { reviewMarch } from '../../systems/planner/orders/march.js';
import { restoreSparse, saveSparse } from './columns.js';
import { namesOf, ORDER, type Tables } from './schema.js';

const FIELDS = /* @__PURE__ */ namesOf(ORDER);

/** The orders' outlines and routes, numbered from 1 in order of first use. */
export function listLines({ orders, agents }: CrowdState, ids: Int32Array): Map<readonly Point[], number> {
  const lines = new Map<readonly Point[], number>();
  for (let i = 0; i < ids.length && orders.size > 0; i++) {
    const points = agents.order[ids[i]] === OrderKind.None ? DOT : (orders.get(ids[i]) as Order).points;
    if (points !== DOT && !lines.has(points)) lines.set(points, lines.size + 1);
  }
  return lines;
}

export function saveOrders(
  crowd: CrowdState,
  tables: Tables,
  ids: Int32Array,
  lines: Map<readonly Point[], number>,
): void {
  for (let agent = 0, row = 0; row < crowd.orders.size; agent++) {
    const order = crowd.orders.get(ids[agent]);
    if (!order) continue;
    for (const name of FIELDS) tables.orders[name][row] = order[name];
    tables.orders.line[row] = lines.get(order.points) ?? 0;
    tables.orders.agent[row++] = agent;
  }
  tables.lines.pointCount.set([...lines.keys()].map(({ length }) => length));
  [...lines.keys()].flat().forEach(({ x, y, z = 0 }, row) => {
    tables.linePoints.x[row] = x;
    tables.linePoints.y[row] = y;
    tables.linePoints.z[row] = z;
  });
  saveSparse(tables.claims, crowd.claims, ids);
  tables.crowd.owed[0] = crowd.searches.owed;
}

export function restoreOrders(crowd: CrowdState, tables: Tables, ids: Int32Array): void {
  const { orders, agents, reviewers } = crowd;
  const { x, y, z } = tables.linePoints;
  let at = 0;
  const lines = Array.from(tables.lines.pointCount, (length) =>
    Array.from({ length }, () => ({ x: x[at], y: y[at], z: z[at++] })),
  );
  for (const id of orders.keys()) agents.order[id] = OrderKind.None;
  orders.clear();
  tables.orders.agent.forEach((agent, row) => {
    const order = createOrder(OrderKind.None, DOT[0]);
    for (const name of FIELDS) (order as Record<typeof name, number>)[name] = tables.orders[name][row];
    order.points = lines[tables.orders.line[row] - 1] ?? DOT;
    orders.set(ids[agent], order);
    agents.order[ids[agent]] = order.kind;
  });
  restoreSparse(tables.claims, crowd.claims, ids);
  crowd.searches.owed = tables.crowd.owed[0];
  // This world may never have given such an order itself.
  reviewers[OrderKind.Approach] = reviewApproach;
  reviewers[OrderKind.March] = reviewMarch;
  reviewers[OrderKind.Flee] = reviewFlight;
}
