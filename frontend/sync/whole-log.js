/** Apart from the client, as only an ending and a review need it. */

/**
 * The shown run's commands, at once if this browser holds them all.
 * @param {import("./client.js").Client} client
 */
export async function wholeLog({ replica, store, senders }, onUnreachable = () => {}) {
  const confirmed = () => store.archive.read(replica.id).slice(0, replica.confirmed.seq);
  await senders.until(() => {
    const isWhole = (confirmed().at(-1)?.id ?? "") === replica.confirmed.last;
    if (!isWhole && senders.of(replica.id)?.isFailing) onUnreachable();
    return isWhole;
  });
  return [...confirmed(), ...replica.pending];
}
