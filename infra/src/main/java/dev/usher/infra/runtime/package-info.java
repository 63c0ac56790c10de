/** What every Usher process is set up with: Vert.x, logging, resources and one-line failures. */
@NullMarked
package dev.usher.infra.runtime;

import org.jspecify.annotations.NullMarked;
