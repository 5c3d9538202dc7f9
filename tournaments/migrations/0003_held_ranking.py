from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tournaments', '0002_plain_names'),
    ]

    operations = [
        migrations.AddField(
            model_name='stage',
            name='ranking_held',
            field=models.BooleanField(default=False),
        ),
    ]
