import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]

    operations = [
        migrations.RenameField("event", "layout", "structure_revision"),
        migrations.RenameField("stage", "sittings", "sitting_count"),
        migrations.RenameField("stage", "players", "cut"),
        migrations.RenameField("undo", "steps", "data"),
        # The rest adds one column. Labels and limits change nothing in the database.
        migrations.AddField(model_name='undo', name='kind', field=models.CharField(default='entry-list', max_length=20)),
        migrations.AlterField(model_name='adjustment', name='points', field=models.IntegerField(verbose_name='Points')),
        migrations.AlterField(model_name='adjustment', name='reason', field=models.CharField(max_length=500, verbose_name='Reason')),
        migrations.AlterField(model_name='change', name='reason', field=models.CharField(blank=True, max_length=500, verbose_name='Reason')),
        migrations.AlterField(model_name='event', name='announcement', field=models.CharField(blank=True, max_length=500, verbose_name='Announcement')),
        migrations.AlterField(model_name='event', name='checked_in_only', field=models.BooleanField(default=False, verbose_name='Seat only players who have checked in')),
        migrations.AlterField(model_name='event', name='clubs_apart', field=models.BooleanField(default=False, verbose_name='Keep players from the same club apart where possible')),
        migrations.AlterField(model_name='event', name='date', field=models.DateField(blank=True, null=True, verbose_name='Date')),
        migrations.AlterField(model_name='event', name='language', field=models.CharField(choices=[('nb', 'Norsk'), ('en', 'English')], default='nb', max_length=2, verbose_name='Language on paper')),
        migrations.AlterField(model_name='event', name='listed', field=models.BooleanField(default=False, verbose_name="Show the event on the site's front page")),
        migrations.AlterField(model_name='event', name='name', field=models.CharField(max_length=100, verbose_name='Name of the event')),
        migrations.AlterField(model_name='event', name='table_size', field=models.PositiveSmallIntegerField(default=4, validators=[django.core.validators.MinValueValidator(2), django.core.validators.MaxValueValidator(7)], verbose_name='Players at a table')),
        migrations.AlterField(model_name='event', name='venue', field=models.CharField(blank=True, max_length=100, verbose_name='Venue')),
        migrations.AlterField(model_name='event', name='visibility', field=models.CharField(choices=[('live', 'Live, round by round'), ('confirmed', 'Confirmed sheets only'), ('hidden', 'Hidden')], default='live', max_length=10, verbose_name='Which scores the public can see')),
        migrations.AlterField(model_name='player', name='category', field=models.CharField(blank=True, max_length=100, verbose_name='Class')),
        migrations.AlterField(model_name='player', name='checked_in', field=models.BooleanField(default=False, verbose_name='Checked in')),
        migrations.AlterField(model_name='player', name='club', field=models.CharField(blank=True, max_length=100, verbose_name='Club')),
        migrations.AlterField(model_name='player', name='fixed_table', field=models.PositiveSmallIntegerField(blank=True, null=True, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(2500)], verbose_name='Stays at table')),
        migrations.AlterField(model_name='player', name='keeps_score', field=models.BooleanField(default=False, verbose_name='Can keep score')),
        migrations.AlterField(model_name='player', name='name', field=models.CharField(max_length=100, verbose_name='Name')),
        migrations.AlterField(model_name='player', name='note', field=models.CharField(blank=True, max_length=500, verbose_name='Private note')),
        migrations.AlterField(model_name='player', name='number', field=models.PositiveIntegerField(validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(999999)], verbose_name='Start number')),
        migrations.AlterField(model_name='player', name='paid', field=models.BooleanField(default=False, verbose_name='Paid')),
        migrations.AlterField(model_name='signup', name='club', field=models.CharField(blank=True, max_length=100, verbose_name='Club')),
        migrations.AlterField(model_name='signup', name='contact', field=models.CharField(blank=True, max_length=200, verbose_name='Phone or e-mail (optional)')),
        migrations.AlterField(model_name='signup', name='name', field=models.CharField(max_length=100, verbose_name='Name')),
        migrations.AlterField(model_name='signupterms', name='cap', field=models.PositiveSmallIntegerField(blank=True, null=True, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(5000)], verbose_name='Most players')),
        migrations.AlterField(model_name='signupterms', name='closes_at', field=models.DateTimeField(blank=True, null=True, verbose_name='Closing time')),
        migrations.AlterField(model_name='signupterms', name='open', field=models.BooleanField(default=False, verbose_name='Let players sign up')),
        migrations.AlterField(model_name='sitting', name='stage', field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sittings', to='tournaments.stage')),
        migrations.AlterField(model_name='stage', name='carry_over', field=models.BooleanField(default=False, verbose_name='Players bring their scores from the stage before')),
        migrations.AlterField(model_name='stage', name='cut', field=models.PositiveSmallIntegerField(blank=True, null=True, validators=[django.core.validators.MinValueValidator(2), django.core.validators.MaxValueValidator(5000)], verbose_name='How many go on to this stage')),
        migrations.AlterField(model_name='stage', name='seating', field=models.CharField(choices=[('spread', 'New opponents each time'), ('swiss', 'Swiss: neighbours in the standings meet'), ('standing', 'By standing: the best at table 1'), ('snake', 'Snake: tables of equal strength'), ('random', 'By lot')], default='spread', max_length=10, verbose_name='How the tables are drawn')),
        migrations.AlterField(model_name='stage', name='sitting_count', field=models.PositiveSmallIntegerField(validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(50)], verbose_name='Number of sittings')),
        migrations.AlterField(model_name='stage', name='table_size', field=models.PositiveSmallIntegerField(blank=True, null=True, validators=[django.core.validators.MinValueValidator(2), django.core.validators.MaxValueValidator(7)], verbose_name='Players at a table')),
    ]
