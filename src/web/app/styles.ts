import startStyles from "../screens/start/start.css";
import tableStyles from "../screens/table/table.css";
import cardStyles from "../views/cards.css";
import controlStyles from "../views/controls.css";
import playerStyles from "../views/player.css";
import themeStyles from "../views/themes.css";

/** The first screens' styles. Imported from one place they lie together in the bundle, and so compress better. */
export const STYLES = [themeStyles, controlStyles, cardStyles, playerStyles, startStyles, tableStyles];
