import { Cast } from '../support/cast.js';
import { warmRate } from '../support/load.js';
import { withBaseline } from './baseline.js';

const PAGE = 50;

/** Sends and history pages per second. Pages that differ each time show the rate without the page cache. */
export async function throughput(server, seconds) {
  const { sender, rooms, send } = await new Cast(server).busyRooms();
  const measure = (call) => warmRate(call, seconds);
  const page = async (n, query) => {
    const { messages } = await sender.call(
      'GET',
      `/channels/${rooms[n % 20]}/messages?limit=${PAGE}${query}`,
    );
    if (messages.length !== PAGE) throw new Error(`A page of ${messages.length}: run for more seconds.`);
  };
  let unseenIndex = 1e6;
  return {
    'sends/s': await measure(send),
    'history pages/s': await measure((n) => page(n, '')),
    'history pages/s, none cached': await measure((n) => page(n, `&before_msg_index=${unseenIndex++}`)),
    'baseline sends/s': await withBaseline(server, measure),
  };
}
