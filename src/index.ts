import { app } from "./http/app.js";

export { GameObject } from "./objects/game/game-object.js";
export { LobbyObject } from "./objects/lobby/lobby-object.js";

export default { fetch: app.fetch };
