/** {@code usher backup} and {@code usher restore}: the data folder, to and from one file. */
@NullMarked
package dev.usher.cli.backup;

import org.jspecify.annotations.NullMarked;
