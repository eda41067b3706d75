package dev.weir.policy.shell;

/**
 * A place on the network that a command would reach.
 *
 * @param target a URL, host or mail address, after unquoting and expansion. Parts that are only
 *     known at run time stand as they were written, such as {@code $HOST}.
 * @param sends false only if the command fetches the target and adds nothing of its own: no body,
 *     upload, header, query data or unknown expansion
 */
public record Contact(String target, boolean sends) {}
