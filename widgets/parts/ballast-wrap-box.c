#include "widgets/parts/ballast-wrap-box.h"

#define GAP 8
#define LINE_GAP 6
#define MAX_IN_LINE 16

struct _BallastWrapBox
{
  GtkWidget parent_instance;
};

G_DEFINE_FINAL_TYPE (BallastWrapBox, ballast_wrap_box, GTK_TYPE_WIDGET)

typedef struct
{
  GtkRequestedSize widths[MAX_IN_LINE]; /* the data is the child */
  guint n_children;
  int least_width, natural_width, height;
} Line;

/* Takes as many children as fit @width, from *@next on. FALSE when none is left. */
static gboolean
fill_line (Line *line, GtkWidget **next, int width)
{
  *line = (Line){ .least_width = -GAP, .natural_width = -GAP };
  for (; *next != NULL && line->n_children < MAX_IN_LINE;
       *next = gtk_widget_get_next_sibling (*next))
    {
      int least, natural, height;

      if (!gtk_widget_should_layout (*next))
        continue;

      gtk_widget_measure (*next, GTK_ORIENTATION_HORIZONTAL, -1, &least, &natural, NULL, NULL);
      if (line->n_children > 0 && line->least_width + GAP + least > width)
        break;

      gtk_widget_measure (*next, GTK_ORIENTATION_VERTICAL, -1, NULL, &height, NULL, NULL);
      line->widths[line->n_children++] = (GtkRequestedSize){ *next, least, natural };
      line->least_width += GAP + least;
      line->natural_width += GAP + natural;
      line->height = MAX (line->height, height);
    }

  return line->n_children > 0;
}

static void
ballast_wrap_box_measure (GtkWidget *widget,
                          GtkOrientation orientation,
                          int for_size,
                          int *minimum,
                          int *natural,
                          int *minimum_baseline,
                          int *natural_baseline)
{
  gboolean is_height = orientation == GTK_ORIENTATION_VERTICAL;
  GtkWidget *next = gtk_widget_get_first_child (widget);
  Line line;

  *minimum = *natural = 0;
  while (fill_line (&line, &next, is_height && for_size >= 0 ? for_size : G_MAXINT))
    if (is_height)
      *minimum = *natural += (*natural > 0 ? LINE_GAP : 0) + line.height;
    else
      {
        *natural = MAX (*natural, line.natural_width);
        for (guint i = 0; i < line.n_children; i++)
          *minimum = MAX (*minimum, line.widths[i].minimum_size);
      }
}

static void
ballast_wrap_box_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GtkWidget *next = gtk_widget_get_first_child (widget);
  Line line;

  for (int y = 0; fill_line (&line, &next, width); y += line.height + LINE_GAP)
    {
      int spare = gtk_distribute_natural_allocation (MAX (width - line.least_width, 0),
                                                     line.n_children, line.widths);
      GtkAllocation place = { 0, y, 0, line.height };

      for (guint i = 0; i < line.n_children; i++, place.x += place.width + GAP)
        {
          place.width = line.widths[i].minimum_size;
          if (gtk_widget_compute_expand (line.widths[i].data, GTK_ORIENTATION_HORIZONTAL))
            {
              place.width += spare;
              spare = 0;
            }
          gtk_widget_size_allocate (line.widths[i].data, &place, -1);
        }
    }
}

static GtkSizeRequestMode
ballast_wrap_box_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
ballast_wrap_box_dispose (GObject *object)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (object))) != NULL)
    gtk_widget_unparent (child);

  G_OBJECT_CLASS (ballast_wrap_box_parent_class)->dispose (object);
}

static void
ballast_wrap_box_class_init (BallastWrapBoxClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_wrap_box_dispose;
  widget_class->measure = ballast_wrap_box_measure;
  widget_class->size_allocate = ballast_wrap_box_size_allocate;
  widget_class->get_request_mode = ballast_wrap_box_get_request_mode;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
ballast_wrap_box_init (BallastWrapBox *self)
{
}
