import { app } from "./http/app.js";

export { DirectoryObject } from "./objects/directory/directory-object.js";
export { GameObject } from "./objects/game/game-object.js";
export { LobbyObject } from "./objects/lobby/lobby-object.js";
export { UserObject } from "./objects/user/user-object.js";

export default { fetch: app.fetch };
