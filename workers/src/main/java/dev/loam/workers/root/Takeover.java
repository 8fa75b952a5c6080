package dev.loam.workers.root;

import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Resource;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.event.ApplyAccount;
import dev.loam.model.run.UnfinishedCreates;
import dev.loam.model.state.Attempt;
import dev.loam.run.project.BackendChoice;
import dev.loam.run.project.StateAccess;
import dev.loam.run.project.States;
import dev.loam.run.root.StateStamp;
import dev.loam.run.work.EstateSite;
import dev.loam.run.work.RootRunner;
import dev.loam.run.work.RootSite;
import dev.loam.storage.format.SavedPlan;
import dev.loam.storage.session.StateSession;
import dev.loam.storage.session.StateUse;
import dev.loam.storage.store.Backend;
import dev.loam.workers.job.RootTask;
import dev.loam.workers.store.RunStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Takes a root's lock from a lost worker, and decides whether its pass can go on. An error among
 * the diagnostics says no.
 */
record Takeover(RootRunner.Headway headway, ApplyAccount account, List<Diagnostic> diagnostics) {
  static Takeover of(EstateSite estate, RunStore store, RootTask.MakePass task) {
    SavedPlan saved = task.job().plan().saved();
    RootRunner.Headway before = task.job().headway();
    try (RootSite site = estate.open(task.root())) {
      StateAccess states = site.project().state();
      Backend backend =
          states.backend(new BackendChoice(saved.backendType(), saved.backendSettings()));
      List<Diagnostic> obstacles = new ArrayList<>();
      StateSession session;
      try {
        session = states.lock(backend, saved.workspace(), "OperationTypeApply", true);
      } catch (DiagnosticException e) {
        obstacles.addAll(e.diagnostics());
        session = States.open(site, backend, saved.workspace(), StateUse.READ);
      }
      // Only now can the lost worker start nothing more.
      Set<Resumption.Noted> notes =
          store.names(task.calls() + "-").stream()
              .flatMap(name -> Stream.ofNullable(store.find(name, Resumption.Noted.class)))
              .collect(Collectors.toSet());
      Configuration configuration = site.project().configuration(saved);
      Resumption progress =
          Resumption.of(
              saved.plan(),
              session.state(),
              notes,
              block ->
                  configuration.resource(block) instanceof Resource resource
                      && !resource.lifecycle().postconditions().isEmpty());

      Set<String> approved =
          saved.plan().unsettled().stream().map(Attempt::id).collect(Collectors.toSet());
      obstacles.addAll(
          UnfinishedCreates.warning(
              session.unsettled().stream().filter(each -> !approved.contains(each.id())).toList(),
              session.state()));
      // A local state was not locked in between, so only its journal may have added to it.
      if (saved.backendType().equals("local")
          && !StateStamp.of(session.beforeRecovery()).equals(before.stamp())) {
        obstacles.add(
            Diagnostic.error(
                "Saved plan is stale",
                "The state has been written since the root's last pass, and not surely by that"
                    + " worker. Plan again."));
      }

      StateStamp stamp = StateStamp.of(session.snapshot());
      RootRunner.Headway headway =
          new RootRunner.Headway(
              stamp,
              before.begun() || !stamp.equals(before.stamp()),
              Stream.concat(before.done().stream(), progress.done().stream())
                  .collect(Collectors.toSet()));
      String worker = "The worker " + task.lost() + " stopped answering. ";
      Diagnostic verdict =
          obstacles.isEmpty() && progress.doubts().isEmpty()
              ? Diagnostic.warning(
                  "Took over from a lost worker",
                  worker
                      + "It is shut out and left nothing unsettled, so this root goes on after the "
                      + progress.done().size()
                      + " operation(s) that it finished.")
              : Diagnostic.error(
                  "This root's worker was lost",
                  worker
                      + "The root stops here, so that nothing is done twice."
                      + (progress.doubts().isEmpty()
                          ? ""
                          : " These are in doubt:\n\n  " + String.join("\n  ", progress.doubts())));
      return new Takeover(
          headway,
          progress.account(),
          Stream.concat(Stream.of(verdict), obstacles.stream()).toList());
    }
  }
}
