package dev.loam.hcl.parser;

import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Expression;

/** Literal text or one sequence of a template, before the directives are paired up. */
sealed interface TemplatePiece {
  Range range();

  record Text(String text, Range range) implements TemplatePiece {}

  record Insert(Expression expression, Range range) implements TemplatePiece {}

  record If(Expression condition, Range range) implements TemplatePiece {}

  record For(CollectionParser.LoopHead head, Range range) implements TemplatePiece {}

  /** {@code else}, {@code endif}, {@code endfor}, or the empty word for the template's end. */
  record Stop(String word, Range range) implements TemplatePiece {}
}
