package dev.loam.workers.root;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Evidence;
import dev.loam.hcl.source.Range;
import dev.loam.model.run.Secrets;
import dev.loam.run.work.RootPlan;
import dev.loam.run.work.RootRunner;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import dev.loam.values.Values;
import dev.loam.workers.job.JobResult;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Lets another process show a job's result with as little in it as this one would show. */
final class ResultMasks {
  private ResultMasks() {}

  /** Credentials are masked here. Only the secrets that the result holds anyway go with it. */
  static JobResult apply(JobResult result, Secrets secrets) {
    UnaryOperator<List<Diagnostic>> mask =
        all ->
            all.stream()
                .map(
                    each -> each.address() == null ? each.reworded(secrets::maskCredentials) : each)
                .toList();
    List<Diagnostic> errors = mask.apply(result.errors());
    List<String> texts = new ArrayList<>();
    errors.forEach(each -> add(each, texts));
    Object value = result.value();
    if (value instanceof RootRunner.PlanResult planned) {
      List<Diagnostic> found = mask.apply(planned.diagnostics());
      value = new RootRunner.PlanResult(planned.plan(), planned.reads(), found);
      found.forEach(each -> add(each, texts));
      if (planned.plan() instanceof RootPlan plan) {
        plan.saved().files().forEach(file -> texts.add(file.text()));
        plan.plan().variables().values().forEach(each -> add(each, texts));
      }
    }
    return new JobResult(
        result.worker(),
        value,
        errors,
        result.batches(),
        result.output(),
        result.written(),
        secrets.foundIn(texts.stream().distinct()));
  }

  private static void add(Diagnostic diagnostic, List<String> texts) {
    texts.add(diagnostic.detail());
    if (diagnostic.range() instanceof Range range) {
      texts.add(range.file().text());
    }
    if (diagnostic.evidence() instanceof Evidence evidence) {
      texts.add(evidence.toString());
      evidence.arguments().forEach(argument -> texts.add(argument.range().file().text()));
    }
  }

  private static void add(Value value, List<String> texts) {
    if (value.unmarked() instanceof StringValue(String text)) {
      texts.add(text);
    } else {
      Values.children(value.unmarked()).forEach(each -> add(each, texts));
    }
  }
}
