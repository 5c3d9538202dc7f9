from tournaments.site.cli import main

#!/usr/bin/env python3


if __name__ == "__main__":
    main()
