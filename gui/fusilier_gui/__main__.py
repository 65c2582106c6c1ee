from fusilier_gui.app import main

raise SystemExit(main())
