/** Whether this is the pocket app, whose tables are on this device alone. The build drops the other case's code. */
export const IS_POCKET = import.meta.env.MODE === "site";
