// boardgame.io's own server: in memory, or on FlatFile when it is given a folder.
const { FlatFile, Server } = require("boardgame.io/server");
const { trash } = require("./game.cjs");

const [dir] = process.argv.slice(2);
const db = dir ? new FlatFile({ dir }) : undefined;
const server = Server({ games: [trash], origins: false, db });
// The port goes to `listen` as it is, which is the only way to name a host.
server.run({ port: { host: "127.0.0.1", port: 0 } }).then(({ appServer }) => {
  // Every two minutes its store reads all files, and ends the process if one is being written. Nothing here expires.
  db?.games.stopExpiredKeysInterval();
  console.log(`http://127.0.0.1:${appServer.address().port}`);
});
