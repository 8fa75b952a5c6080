package dev.loam.engine.plan;

import dev.loam.config.tree.Dialect;
import dev.loam.config.tree.Lifecycle;
import dev.loam.config.tree.ProviderName;
import dev.loam.config.tree.Repetition;
import dev.loam.config.tree.Resource;
import dev.loam.engine.eval.BlockExpander;
import dev.loam.engine.eval.Member;
import dev.loam.engine.eval.Subject;
import dev.loam.engine.eval.Subjects;
import dev.loam.engine.object.LiveObject;
import dev.loam.engine.task.Supervisor;
import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ResourceName;
import dev.loam.model.plan.Importing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Imports the objects that have no resource block, and writes blocks for them. Each is then planned
 * against the very file that the user gets, so that an error names its line.
 */
final class Generation {
  private static final String HEADING =
      "# Written by loam from the imported objects. Review it before you apply.\n\n";

  /** {@code valid} says whether the provider accepts the text. */
  private record Draft(
      Subject subject,
      ImportRequests.Request request,
      LiveObject object,
      String text,
      boolean valid) {}

  private final @Nullable String file;
  private final Dialect dialect;
  private final Subjects subjects;
  private final BlockExpander members;
  private final Refresher refresher;
  private final Supervisor supervisor;
  private final Queue<Draft> drafts = new ConcurrentLinkedQueue<>();

  Generation(
      @Nullable String file,
      Dialect dialect,
      Subjects subjects,
      BlockExpander members,
      Refresher refresher,
      Supervisor supervisor) {
    this.file = file;
    this.dialect = dialect;
    this.subjects = subjects;
    this.members = members;
    this.refresher = refresher;
    this.supervisor = supervisor;
  }

  /** Whether an import may go on naming a stored object that is no longer configured. */
  boolean passesOver(Subject stray) {
    return stray.block() == null ? file != null : dialect == Dialect.TERRAFORM;
  }

  /** For an import that no configured instance takes. Throws unless a block may be written. */
  InstanceStep step(InstanceAddress instance, ImportRequests.Request request) {
    Subject subject = subjects.of(instance.current(), request.provider());
    boolean possible =
        subject.block() == null
            && instance.module().isRoot()
            && instance.key().equals(InstanceKey.NONE);
    if (!possible || file == null) {
      throw new DiagnosticException(
          Diagnostic.error(
              "Nothing to import into",
              "The configuration has no "
                  + instance
                  + "."
                  + (possible
                      ? " Write its resource block, or have one written with \"loam plan"
                          + " -generate-config-out=FILE\"."
                      : ""),
              request.block().targetRange()));
    }
    return new InstanceStep(subject, () -> draft(subject, request));
  }

  private void draft(Subject subject, ImportRequests.Request request) {
    LiveObject object = refresher.find(subject, null, request.importing());
    ProviderName named = request.block().providerName();
    String text =
        ConfigWriter.write(
            subject.address().name(),
            named == null ? null : named.toString() + request.provider().key(),
            subject.schema().object(),
            GeneratedArguments.of(subject, object.remote().value()));
    boolean valid =
        supervisor.tolerate(
            subject.address(),
            () -> {
              Member member = member(subject, parse(new SourceFile("draft", text)).getFirst());
              member.subject().validate(member.configuration());
            });
    drafts.add(new Draft(subject, request, object, text, valid));
  }

  /**
   * Plans the objects, and gives the file's text or, if it would be empty, null. A block that the
   * provider rejects is worth having too, and comes first since it needs the user's hand.
   */
  @Nullable String finish(InstancePlanner planner, Consumer<List<InstanceStep>> perform) {
    if (file == null || drafts.isEmpty()) {
      return null;
    }
    List<Draft> ordered =
        drafts.stream()
            .sorted(
                Comparator.comparing(Draft::valid).thenComparing(each -> each.subject().address()))
            .toList();
    String text = HEADING + ordered.stream().map(Draft::text).collect(Collectors.joining("\n"));
    List<Block> blocks = parse(new SourceFile(file, text));
    List<InstanceStep> steps = new ArrayList<>();
    for (Draft draft : ordered) {
      Member member = member(draft.subject(), blocks.get(steps.size()));
      Importing asked = draft.request().importing();
      Importing importing = new Importing(asked.id(), asked.identity(), draft.text());
      steps.add(
          new InstanceStep(
              member.subject(), () -> planner.plan(member, null, draft.object(), importing)));
    }
    perform.accept(steps);
    return text;
  }

  private static List<Block> parse(SourceFile source) {
    Diagnostics syntax = new Diagnostics();
    List<Block> blocks =
        Hcl.parseFile(source, syntax)
            .content(BodySchema.builder().block("resource", "type", "name").build(), syntax)
            .blocks();
    syntax.throwIfErrors();
    return blocks;
  }

  private Member member(Subject subject, Block parsed) {
    ResourceName name = subject.address().name();
    Resource block =
        new Resource(
            name,
            parsed
                .body()
                .partialContent(
                    BodySchema.builder().optional("provider").build(), new Diagnostics())
                .remaining(),
            new Repetition.Single(),
            List.of(),
            new ProviderName(name.impliedProvider(), null),
            subject.providerAddress(),
            null,
            parsed.header(),
            Lifecycle.DEFAULT,
            List.of(),
            null,
            null,
            parsed.header());
    return members.expand(ModulePath.ROOT, block).getFirst();
  }
}
