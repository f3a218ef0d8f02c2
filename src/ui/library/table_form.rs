//! The dialog that sets up a record table of the user's own: its title and logo, and what it ranks.

use std::ops::ControlFlow;

use egui::{DragValue, Ui};
use jiff::tz::TimeZone;

use crate::format::image::Image;
use crate::format::record_csv;
use crate::records::{Catalogue, Category, CustomTable, EventName, Limits, Scope, Starts, Table};
use crate::ui::picture_picker::{PicturePicker, thumbnail};
use crate::ui::widgets::{choice, drop_down, field, hint, icon_button, named, text_field, wide_button};
use crate::ui::{UiContext, frame, icons};

pub struct TableForm {
    table: CustomTable,
    /// The first and the last day, as they are typed.
    days: [String; 2],
    picker: PicturePicker,
    /// A logo that has been chosen, and is not yet among the pictures on air.
    new_logo: Option<Image>,
}

impl TableForm {
    pub fn edit(table: CustomTable) -> Self {
        let days = [table.scope.limits.from, table.scope.limits.until];
        let days = days.map(|day| day.map(|day| day.to_string()).unwrap_or_default());
        Self { table, days, picker: PicturePicker::default(), new_logo: None }
    }

    /// It starts as this table, over every start level.
    pub fn new(app: UiContext, table: Table, category: &Category) -> Self {
        let id = app.status.settings.show.tables.iter().map(|it| it.id).max().unwrap_or(0).saturating_add(1);
        let scope = Scope { table, category: category.without_start(), starts: Starts::Any, limits: Limits::default() };
        Self::edit(CustomTable { id, title: String::new(), logo: String::new(), scope })
    }

    /// Breaks once it is closed, with the table's id if that was saved.
    pub fn dialog(&mut self, ui: &Ui, app: UiContext, catalogue: &Catalogue) -> ControlFlow<Option<u32>> {
        let mut saved = None;
        let flow = frame::dialog(ui, "Your own table", 520.0, |ui| {
            field(ui, "Title", |ui| ui.add(text_field(&mut self.table.title, "Such as All-time best").char_limit(60)));
            field(ui, "Logo", |ui| self.logo(ui, app));
            self.ranks(ui, catalogue);
            self.limits(ui, app, catalogue);
            if wide_button(ui, "Save the table", true).clicked() && app.report(self.read_days()).is_some() {
                app.change_show(|show| show.set_table(self.table.clone()));
                saved = Some(self.table.id);
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        });
        flow.map_break(|()| saved)
    }

    fn logo(&mut self, ui: &mut Ui, app: UiContext) {
        if !self.table.logo.is_empty() {
            thumbnail(ui, self.new_logo.as_ref().or(app.engine.presentation().logos.get(&self.table.logo)), 30.0);
            if icon_button(ui, icons::REMOVE, "Remove the logo").clicked() {
                self.table.logo.clear();
            }
        }
        if let Some(image) = self.picker.show(ui, app, "a logo")
            && let Some(name) = app.report(app.engine.folders().keep_picture(&image))
        {
            self.table.logo = name;
            self.new_logo = Some(image);
        }
    }

    fn ranks(&mut self, ui: &mut Ui, catalogue: &Catalogue) {
        let scope = &mut self.table.scope;
        let name = |category: &Category| category.with_start_text("any").to_string().replace(" · any start", "");
        let games = catalogue.categories().iter().map(Category::without_start).filter(|it| !Table::of(it).is_empty());
        let games = games.collect::<std::collections::BTreeSet<_>>().into_iter().map(|it| (it.clone(), name(&it)));
        let current = (scope.category.clone(), &*name(&scope.category));
        if let Some(category) = field(ui, "Game", |ui| drop_down(ui, "Game", ui.available_width(), current, games)) {
            scope.category = category;
        }
        let titles: Vec<(Table, String)> = Table::of(&scope.category).iter().map(|&it| (it, it.title())).collect();
        let options: Vec<(Table, &str)> = titles.iter().map(|(table, title)| (*table, title.as_str())).collect();
        let known =
            options.iter().find(|(table, _)| *table == scope.table).or(options.first()).map(|&(table, _)| table);
        scope.table = field(ui, "Ranks", |ui| choice(ui, known, &options)).or(known).unwrap_or(scope.table);
        if scope.category.region().is_none() {
            return;
        }
        let kinds = [(false, "Every start level"), (true, "Only some")];
        match field(ui, "Starts", |ui| choice(ui, Some(scope.starts != Starts::Any), &kinds)) {
            Some(true) if scope.starts == Starts::Any => scope.starts = Starts::Between(0, 19),
            Some(false) => scope.starts = Starts::Any,
            _ => {}
        }
        if let Starts::Between(lowest, highest) = &mut scope.starts {
            field(ui, "", |ui| {
                named(
                    ui.add(DragValue::new(lowest).range(0..=*highest).speed(0.1).prefix("From ")),
                    "Lowest start level",
                );
                named(
                    ui.add(DragValue::new(highest).range(*lowest..=255).speed(0.1).prefix("to ")),
                    "Highest start level",
                );
                hint(ui, "Results with no start level take part in a range.");
            });
        }
    }

    fn limits(&mut self, ui: &mut Ui, app: UiContext, catalogue: &Catalogue) {
        field(ui, "Period", |ui| {
            let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
            for (day, hint) in self.days.iter_mut().zip(["From any day", "Until any day"]) {
                ui.add_sized([width, 30.0], text_field(day, hint).char_limit(40));
            }
        });
        let chosen = &mut self.table.scope.limits.event;
        let open = app.status.event.iter().filter(|it| it.path.is_some()).map(|it| EventName::of(it.journal.event()));
        let mut events: Vec<EventName> = open.collect();
        let earlier = catalogue.events().into_iter().filter(|it| events.iter().all(|open| open.created != it.created));
        events.extend(earlier.cloned().collect::<Vec<_>>());
        let options = events.into_iter().map(|event| (Some(event.clone()), event.name));
        let options = std::iter::once((None, "In an event or not".to_owned())).chain(options);
        let shown = chosen.as_ref().map_or("In an event or not", |event| &event.name);
        let pick = |ui: &mut Ui| drop_down(ui, "Event", ui.available_width(), (chosen.clone(), shown), options);
        if let Some(event) = field(ui, "Event", pick) {
            *chosen = event;
        }
    }

    fn read_days(&mut self) -> Result<(), String> {
        let zone = TimeZone::system();
        let read = |text: &String| match text.trim() {
            "" => Ok(None),
            text => match record_csv::date(text, None, &zone) {
                Ok(date) => Ok(Some(zone.to_datetime(date).date())),
                Err(fault) => Err(format!("“{text}” {fault}")),
            },
        };
        let limits = &mut self.table.scope.limits;
        limits.from = read(&self.days[0])?;
        limits.until = read(&self.days[1])?;
        if limits.from.zip(limits.until).is_some_and(|(from, until)| until < from) {
            return Err("The period ends before it begins".to_owned());
        }
        Ok(())
    }
}
