#pragma once

#include <gtk/gtk.h>

#include "widgets/table/ballast-row-model.h"

G_BEGIN_DECLS

#define BALLAST_TYPE_TABLE_ROW (ballast_table_row_get_type ())

/* One line of the table, drawn as one widget: a list keeps hundreds of them alive. */
G_DECLARE_FINAL_TYPE (BallastTableRow, ballast_table_row, BALLAST, TABLE_ROW, GtkWidget)

/* Borrows @item, which it is the child of; @model may be NULL. */
void ballast_table_row_bind (BallastTableRow *self, BallastRowModel *model, GtkListItem *item);

/* G_MAXUINT while unbound. */
guint ballast_table_row_get_position (BallastTableRow *self);

/* In pixels, the same for the rows and the header. */
int ballast_table_column_get_width (const BallastTableColumn *column, GtkWidget *widget);

/* The last columns make way for the names when @width is short. */
guint ballast_table_count_fitting_columns (const BallastTableColumns *columns,
                                           GtkWidget *widget,
                                           double width);

G_END_DECLS
