package dev.loam.engine.plan;

import static java.util.Objects.requireNonNullElse;

import dev.loam.config.tree.Lifecycle;
import dev.loam.config.tree.ProviderName;
import dev.loam.config.tree.Repetition;
import dev.loam.config.tree.Resource;
import dev.loam.engine.eval.Member;
import dev.loam.engine.eval.Subject;
import dev.loam.engine.object.LiveObject;
import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.model.Bytes;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Importing;
import dev.loam.model.plan.Reason;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.provider.Reply;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.NestedObjects;
import dev.loam.model.schema.NestedSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.Value;
import java.util.List;

/** Imports an object that has no resource block, and writes one for it. */
final class Generation {
  private Generation() {}

  /** The object is planned against the very text that is written for it. */
  static void plan(Draft draft, Subject subject, Importer.Request request) {
    ConfigResource address = subject.address().resource().config();
    LiveObject object = Importer.adopt(draft, subject, request.importing());
    ProviderName named = request.block().providerName();
    String text =
        ConfigWriter.write(
            address.name(),
            named,
            subject.schema().object(),
            arguments(subject, object.remote().value()));
    Importing importing =
        new Importing(request.importing().id(), request.importing().identity(), text);
    // The text is worth having even if the provider goes on to reject it.
    draft.add(
        new ResourceChange(
            subject.address(),
            subject.address().instance(),
            subject.providerAddress(),
            Action.NO_OP,
            Reason.NONE,
            object.marked(),
            object.marked(),
            object.remote().identity(),
            object.remote().identity(),
            List.of(),
            Bytes.EMPTY,
            importing,
            List.of()));
    Diagnostics syntax = new Diagnostics();
    Block parsed =
        Hcl.parseFile(new SourceFile("(generated for " + subject.address() + ")", text), syntax)
            .content(BodySchema.builder().block("resource", "type", "name").build(), syntax)
            .blocks()
            .getFirst();
    Body body =
        parsed
            .body()
            .partialContent(BodySchema.builder().optional("provider").build(), syntax)
            .remaining();
    syntax.throwIfErrors();
    Resource block =
        new Resource(
            address.name(),
            body,
            new Repetition.Single(),
            List.of(),
            requireNonNullElse(named, new ProviderName(address.name().impliedProvider(), null)),
            subject.providerAddress(),
            null,
            parsed.header(),
            Lifecycle.DEFAULT,
            List.of(),
            null,
            parsed.header());
    new InstancePlanner(draft, Member.expand(draft.phase, address, block).getFirst(), null)
        .change(object, importing);
  }

  private static Value arguments(Subject subject, Value object) {
    if (!(subject.provider().generateConfig(subject.type(), object)
        instanceof Reply<Value> reply)) {
      return guess(subject.schema().object(), object, true);
    }
    Value arguments = subject.accept(reply);
    if (arguments.isNull() || !arguments.isWhollyKnown()) {
      throw subject.unusable(
          "Provider generated no configuration",
          "has a generated configuration that is null or not known");
    }
    return arguments;
  }

  /**
   * The old SDK calls every id optional, though it cannot be set, and stores "" for an unset
   * string.
   */
  private static Value guess(ObjectSchema schema, Value object, boolean top) {
    return object.isNull()
        ? object
        : Value.object(
            object
                .entries()
                .mapValues((name, value) -> {
                  if (schema.attributes().get(name) instanceof AttributeSchema attribute
                      && ((top && name.equals("id") && attribute.computed())
                          || (attribute.optional() && value.equals(Value.of(""))))) {
                    return Value.nullOf(value.type());
                  }
                  return schema.nested(name) instanceof NestedSchema nested
                      ? NestedObjects.map(
                          nested.nesting(),
                          value,
                          (_, member) -> guess(nested.object(), member, false))
                      : value;
                }));
  }
}
