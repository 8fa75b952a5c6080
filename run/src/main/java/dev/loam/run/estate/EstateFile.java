package dev.loam.run.estate;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.event.ApplyAccount;
import dev.loam.model.event.RootOutcome;
import dev.loam.model.plan.PlanMode;
import dev.loam.net.Document;
import dev.loam.run.project.RootContext;
import dev.loam.run.project.States;
import dev.loam.run.work.EstateSite;
import dev.loam.storage.format.FormatException;
import dev.loam.storage.format.PlanReader;
import dev.loam.values.ValueException;
import java.io.IOException;

/**
 * A saved estate's plan: each root's own saved plan, under that root's keys, and what ties them
 * together.
 */
public final class EstateFile {
  private static final int VERSION = 1;

  private EstateFile() {}

  public static byte[] write(EstatePlan plan, Workforce keys) {
    return Document.json(
        EstateJson.fields(
            PlanReader.ESTATE_MARKER,
            VERSION,
            "mode",
            plan.mode().name(),
            "roots",
            EstateSite.each(
                plan.roots(), root -> EstateJson.of(root, keys.seal(root.root(), root.saved()))),
            "remarks",
            plan.remarks().stream()
                .map(each ->
                    EstateJson.fields(
                        "severity",
                        each.severity().name(),
                        "summary",
                        each.summary() + (each.range() == null ? "" : " (" + each.range() + ")"),
                        "detail",
                        each.detail()))
                .toList(),
            "root_links",
            plan.links().stream().map(EstateJson::of).toList(),
            "stored",
            plan.stored().stream()
                .map(each ->
                    EstateJson.fields(
                        "root", EstateJson.of(each.root()), "stamp", EstateJson.of(each.stamp())))
                .toList(),
            "unplanned",
            plan.unplanned().stream()
                .map(each ->
                    EstateJson.fields(
                        "root", each.root(), "status", each.status().name(), "cause", each.cause()))
                .toList()));
  }

  public static EstatePlan read(String path, EstateSite site) {
    return read(path, site.outer(), new LocalWorkforce(site));
  }

  public static EstatePlan read(String path, RootContext context, Workforce keys) {
    return States.readFile(
        context,
        path,
        "the plan of an estate",
        bytes -> {
          if (!PlanReader.isEstatePlan(bytes)) {
            throw new FormatException(
                PlanReader.isAnyPlan(bytes)
                    ? "it is the plan of one root, which is used without \"all\""
                    : "it was not saved by \"loam all plan -out\"");
          }
          try {
            return read(Document.parse(bytes, path), path, keys);
          } catch (IOException | IllegalArgumentException | ValueException e) {
            throw new FormatException("it is damaged");
          }
        });
  }

  private static EstatePlan read(Document json, String path, Workforce keys) {
    if (Integer.parseInt(json.text(PlanReader.ESTATE_MARKER)) > VERSION) {
      throw new FormatException("it was saved by a later release of loam");
    }
    return new EstatePlan(
        PlanMode.valueOf(json.text("mode")),
        EstateSite.each(
            json.get("roots").items(),
            each -> EstateJson.plan(each, (root, bytes) -> keys.unseal(root, bytes, path))),
        json.get("root_links").items().stream().map(EstateJson::link).toList(),
        json.get("stored").items().stream()
            .map(each ->
                new EstatePlan.StoredRoot(
                    EstateJson.description(each.get("root")), EstateJson.stamp(each.get("stamp"))))
            .toList(),
        json.get("unplanned").items().stream()
            .map(each ->
                new RootOutcome(
                    each.text("root"),
                    RootOutcome.Status.valueOf(each.text("status")),
                    EstateJson.optional(each, "cause"),
                    ApplyAccount.NOTHING))
            .toList(),
        json.get("remarks").items().stream().map(EstateFile::remark).toList());
  }

  private static Diagnostic remark(Document json) {
    Diagnostic error = Diagnostic.error(json.text("summary"), json.text("detail"));
    return json.text("severity").equals(Diagnostic.Severity.ERROR.name())
        ? error
        : error.asWarning();
  }
}
