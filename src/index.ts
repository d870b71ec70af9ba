import { app } from "./http/app.js";

export { GameObject } from "./game/game-object.js";
export { LobbyObject } from "./lobby/lobby-object.js";

export default { fetch: app.fetch };
